#pragma once

#include "worker/part/shapes.h"

namespace mechc::worker {

// The kernel calls some shells done and valid whose walls are thin, or that it did not hollow. So
// this probes them: all within the thickness of a wall is material, and what lies deeper is not.
// `walls` are the solid's faces that stay. Throws Unsound.
void CheckWalls(const TopoDS_Shape& solid, const Shapes& walls, const TopoDS_Shape& hollowed,
                double thickness);

}  // namespace mechc::worker

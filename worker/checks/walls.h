#pragma once

#include "worker/kernel/shapes.h"

namespace mechc::worker {

// The kernel calls some shells done and valid whose walls are thin, thick or of another shape. So
// this checks, at points all over each face, that every inner face is a wall moved inward by the
// thickness, and that every wall has one wherever there is room. `walls` are the solid's faces that
// stay, and `open` are the others. Throws Unsound.
void CheckWalls(const TopoDS_Shape& solid, const Shapes& walls, const Shapes& open,
                const TopoDS_Shape& hollowed, double thickness);

}  // namespace mechc::worker

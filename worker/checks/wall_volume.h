#pragma once

#include "worker/query/body.h"

// Checks the volume of a hollowed solid against the areas of its walls, and the lengths and the
// angles of their edges.
namespace mechc::worker {

// `inner_area` is that of the new faces behind the walls. The other arguments are as for
// CheckWalls. Throws Unsound.
void CheckWallVolume(const TopoDS_Shape& solid, const Shapes& walls, const Body& hollowed,
                     double thickness, double inner_area);

}  // namespace mechc::worker

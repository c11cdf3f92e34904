#pragma once

#include "worker/kernel/shapes.h"

// Offsets a solid without the kernel's offsetting. Each wall is moved by itself, the moved faces
// cut space into cells, and the cells are chosen by their distance from the walls. So the cavity
// simply stays out of any part that is thinner than two walls.
namespace mechc::worker {

// Returns the cavity, which reaches the open faces, and may be several solids. If the thickness is
// negative, it returns all that lies within the outer walls instead. Throws Unsound.
TopoDS_Shape OffsetSolid(const TopoDS_Shape& solid, const Shapes& open, double thickness);

}  // namespace mechc::worker

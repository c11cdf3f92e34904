#pragma once

#include "worker/kernel/shapes.h"

// This checks a hollowed solid. The kernel reports some shells as done and valid although their
// walls are too thin, too thick or of another shape.
namespace mechc::worker {

// Checks, at points all over each face, that every inner face is a wall moved inward by the
// thickness, and that every wall has an inner face wherever there is room. `walls` are the solid's
// faces that stay, and `open` are the others. A negative thickness is one that lies outside the
// solid. Returns the area of the inner faces. Throws Unsound.
double CheckWalls(const TopoDS_Shape& solid, const Shapes& walls, const Shapes& open,
                  const TopoDS_Shape& hollowed, double thickness);

}  // namespace mechc::worker

#pragma once

#include <BRepFilletAPI_LocalOperation.hxx>

#include "worker/kernel/shapes.h"

namespace mechc::worker {

// Where the kernel cannot make two blends meet, it leaves a gap or a patch of another shape, and
// calls that done. So this checks that each new face meets its neighbours and, at points all over
// it, that it is the rolling ball's surface or the bevel. `maker` has blended `solid`. Throws
// Unsound.
void CheckBlendFaces(BRepFilletAPI_LocalOperation& maker, const TopoDS_Shape& solid,
                     bool is_chamfer, double size);

}  // namespace mechc::worker

#pragma once

#include <BRepFilletAPI_LocalOperation.hxx>

#include "worker/kernel/shapes.h"

// This checks the faces of a fillet or a chamfer. Where the kernel cannot make two blends meet, it
// leaves a gap or a patch of another shape, and still reports success.
namespace mechc::worker {

// Checks that each new face meets its neighbours, and that points all over it lie on the rolling
// ball's surface or on the bevel. `maker` must have blended `solid`. Throws Unsound.
void CheckBlendFaces(BRepFilletAPI_LocalOperation& maker, const TopoDS_Shape& solid,
                     bool is_chamfer, double size);

}  // namespace mechc::worker

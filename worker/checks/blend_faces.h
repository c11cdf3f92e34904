#pragma once

#include <BRepFilletAPI_LocalOperation.hxx>
#include <TopTools_MapOfShape.hxx>

#include "worker/kernel/shapes.h"

// This checks the faces of a fillet or a chamfer. Where the kernel cannot make two blends meet, it
// leaves a gap or a patch of another shape, and still reports success.
namespace mechc::worker {

// A fillet's radius, or a chamfer's distances.
struct BlendSize {
  double size;
  // If there are any measured faces, a chamfer reaches `size` on those, and this far on others.
  double other_size = size;
  TopTools_MapOfShape measured{};

  double On(const TopoDS_Face& face) const { return measured.Contains(face) ? size : other_size; }
};

// Checks that each new face meets its neighbours, and that points all over it lie on the rolling
// ball's surface or on the bevel. `maker` must have blended `solid`. If `allows_disc`, a fillet may
// instead be that of a disc. Throws Unsound.
void CheckBlendFaces(BRepFilletAPI_LocalOperation& maker, const TopoDS_Shape& solid,
                     bool is_chamfer, const BlendSize& size, bool allows_disc);

}  // namespace mechc::worker

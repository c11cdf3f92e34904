#pragma once

#include "worker/kernel/shapes.h"

// Offsets a tube, which is a ring of four-sided faces between two flat ends, as a loft is. Its
// sides often meet at an angle that fades to nothing, where the kernel cannot intersect their
// offsets. So the mitres are solved for level by level, and each side is fitted between its two.
namespace mechc::worker {

bool IsTube(const TopoDS_Shape& solid);

// Returns what OffsetSolid does. Only the tube's ends may be open. Throws Unsound.
TopoDS_Shape OffsetTube(const TopoDS_Shape& solid, const Shapes& open, double thickness);

}  // namespace mechc::worker

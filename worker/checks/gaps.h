#pragma once

#include "worker/kernel/shapes.h"

// This checks that faces really meet. Where the kernel cannot make them meet, as at a shallow
// corner of a blend, it widens their edge's tolerance over the gap, and its own check then passes.
namespace mechc::worker {

inline constexpr double kMostGapMm = 1e-3;

// Throws Unsound if the face's own boundary lies further than `most` from its edges or vertices.
void CheckNoGap(const TopoDS_Face& face, double most = kMostGapMm);

}  // namespace mechc::worker

#pragma once

#include "worker/kernel/shapes.h"

namespace mechc::worker {

inline constexpr double kMostGapMm = 1e-3;

// Throws Unsound if the face's own boundary lies further than `most` from its edges or
// vertices. Where the kernel cannot make two faces meet, as at a shallow corner of a blend, it
// widens their edge's tolerance over the gap, and its validity check then passes them.
void CheckNoGap(const TopoDS_Face& face, double most = kMostGapMm);

}  // namespace mechc::worker

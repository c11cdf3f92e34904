#pragma once

#include "worker/checks/blend.h"

// Checks the shape of the new faces of a fillet or a chamfer.
namespace mechc::worker {

struct BlendFaces {
  Shapes faces;            // These are the new faces, but for those that continue an old one.
  double most_miss = 0;    // They may lie this far from the true surfaces.
  bool overflows = false;  // This is true if a blend runs off one of its faces.
};

// Checks that each new face meets its neighbours, and that points all over it lie on the rolling
// ball's surface or on the bevel, or else on the surface of an old face. Throws Unsound.
BlendFaces CheckBlendFaces(const BlendResult& result);

}  // namespace mechc::worker

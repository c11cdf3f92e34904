#pragma once

#include "worker/kernel/shapes.h"

// Builds a threaded rod face by face, since booleans of helical sweeps are slow and often fail.
//
// The rod's surface is unrolled to an angle and a height. There a crest, a flank, a root and a
// chamfer each have a radius that is linear in those two. So each face is a convex polygon, which
// is clipped to the rod's ends and to where it is the outermost or the innermost surface.
namespace mechc::worker {

// The rod is right-handed and stands on z = 0, where a crest is centred on +x.
struct RodSizes {
  double major_radius, pitch, length;
  double chamfer = 0;  // Its top is cut back at 45 degrees by this much.
  // Its base and its top widen at 45 degrees from the minor radius by this much.
  std::array<double, 2> flares{};
};

TopoDS_Shape ThreadedRod(const RodSizes& rod);

}  // namespace mechc::worker

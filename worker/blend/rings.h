#pragma once

#include "worker/blend/blending.h"

// A ring is a crease that is one whole circle, such as a hole's rim. If it has room, its blend only
// moves that circle in each of two faces, and puts a band between them. Doing just that gives the
// very faces that the kernel would, in a time that grows with the count and not with its square.
namespace mechc::worker {

// Returns the rings whose sides are planes, cylinders or cones, and have no other edge in the way.
std::vector<Crease> RingsWithRoom(const Blending& blending);

// All the creases must be such rings. The result is checked. Throws Unsound.
Body WithRingsBlended(const Body& solid, const Blending& blending, const part::Step& maker);

}  // namespace mechc::worker

#pragma once

#include "worker/blend/blending.h"

// A hoop is a smooth, closed loop of creases between the same two faces, such as a hole's rim. Its
// blend is a band that has no ends and no corners.
namespace mechc::worker {

// The creases follow each other, and all have the same `one` face.
using Hoop = std::vector<Crease>;

// Returns the hoops that no other of these creases touches.
std::vector<Hoop> HoopsAmong(const std::vector<Crease>& creases);

}  // namespace mechc::worker

#pragma once

#include "worker/blend/blending.h"
#include "worker/kernel/search.h"

// Finds the size at which a blend uses up the whole of a face beside it. That size can be made,
// since the blend still touches the face, but no larger one can.
namespace mechc::worker {

// Only the faces on these sides of the creases count, where 0 is `one` and 1 is `other`. Returns
// nothing if they all have room for the blending's own size.
std::optional<GeometricLimit> LimitOf(const Blending& blending, const std::vector<int>& sides);

}  // namespace mechc::worker

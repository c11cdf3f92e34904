#pragma once

#include <set>

#include "core/section/custom/corners.h"

// A rounded corner is entangled if another figure comes near the corner or its fillet, or lies
// between them. Such a corner must be rounded before the booleans.
namespace mechc::custom {

// "Near" means within `reach`. `corners` must have been made from `figures`.
std::set<Corner> EntangledCorners(const Drawing& drawing, const std::vector<Ring>& figures,
                                  const Corners& corners, double reach,
                                  const Checkpoint& checkpoint);

}  // namespace mechc::custom

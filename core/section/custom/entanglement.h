#pragma once

#include <set>

#include "core/section/custom/corners.h"

namespace mechc::custom {

// The rounded corners of figures that the booleans must see as arcs, because another figure comes
// within `reach` of the corner or of its fillet, or lies between them. `corners` is of the figures.
std::set<Corner> EntangledCorners(const Drawing& drawing, const std::vector<Ring>& figures,
                                  const Corners& corners, double reach,
                                  const Checkpoint& checkpoint);

}  // namespace mechc::custom

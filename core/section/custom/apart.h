#pragma once

#include "core/geometry/effort.h"
#include "core/section/custom/drawing.h"
#include "core/section/custom/ring.h"

// This is the quick way to combine figures that stay apart. They need no booleans, because each is
// either wholly a boundary of the material or not one at all.
namespace mechc::custom {

// Returns the boundary, or nothing if two figures come within `apart`. `loops` are the figures'.
std::optional<std::vector<Ring>> RingsIfApart(const Drawing& drawing,
                                              const std::vector<Ring>& figures,
                                              const std::vector<Loop>& loops, double apart,
                                              const Checkpoint& checkpoint);

}  // namespace mechc::custom

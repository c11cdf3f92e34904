#pragma once

#include "core/geometry/effort.h"
#include "core/section/custom/drawing.h"
#include "core/section/custom/ring.h"

namespace mechc::custom {

// The boundary of the material, if no two figures come within `apart` of each other. Such figures
// need no booleans, since each bounds the material whole or not at all. `loops` are the figures'.
std::optional<std::vector<Ring>> RingsIfApart(const Drawing& drawing,
                                              const std::vector<Ring>& figures,
                                              const std::vector<Loop>& loops, double apart,
                                              const Checkpoint& checkpoint);

}  // namespace mechc::custom

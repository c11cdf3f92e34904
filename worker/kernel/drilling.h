#pragma once

#include "worker/kernel/combination.h"

// Cuts plain and counterbored holes with no boolean. That needs each to meet the body only in whole
// circles, on flat faces that are square to it. Each such face then just gains a loop.
namespace mechc::worker {

// Returns nothing unless all the tools are such holes, lie apart, and remove something. Throws
// Unsound if the result is not closed, or has the wrong volume.
std::optional<Remainder> DrilledDirectly(const Body& object, const std::vector<Body>& tools);

}  // namespace mechc::worker

#pragma once

#include "core/intent/draft.h"

// Lowers the planners' features and modifiers to steps. Their fixed phases end here:
//
//   1. Each feature starts a body of its own, and the modifiers that target it run on that body.
//   2. Those bodies are combined into the main one, in order.
//   3. The modifiers with no target run on the main body.
//
// A pattern of a hole, or of another pattern, runs right after the modifier that it leads back to.
namespace mechc::part {

void LowerFeatures(const Intent& intent, Draft& draft);

}  // namespace mechc::part

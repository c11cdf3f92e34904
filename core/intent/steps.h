#pragma once

#include "core/intent/draft.h"

// Lowers an Intent's `steps`, one to one, and checks that each has a body to work on.
namespace mechc::part {

void LowerSteps(const std::vector<Entry>& entries, Draft& draft);

}  // namespace mechc::part

#pragma once

#include "core/history/history.h"
#include "core/intent/intent.h"
#include "core/rejection/rejection.h"

namespace mechc::part {

// Checks an Intent in three steps, and stops at the first that finds a fault: its size, its
// parameters and the overrides, then all else. Faults already in `rejection` count as the first's.
std::optional<Plan> MakePlan(const Intent& intent, const Overrides& overrides,
                             std::vector<Violation>& warnings, Rejection& rejection);

}  // namespace mechc::part

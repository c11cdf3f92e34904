#pragma once

#include "core/history/history.h"
#include "core/intent/intent.h"
#include "core/rejection/rejection.h"

// Checks an Intent, with no CAD kernel, and lowers it to a History.
namespace mechc::part {

// The checks come in three rounds, and stop at the first that finds a fault: the Intent's size,
// then its parameters and the overrides, then all else. Faults that are already in `rejection`
// count as the first round's.
std::optional<History> Lower(const Intent& intent, const Overrides& overrides,
                             std::vector<Violation>& warnings, Rejection& rejection,
                             const Inputs& inputs = {});

}  // namespace mechc::part

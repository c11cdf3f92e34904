#pragma once

#include "core/history/history.h"
#include "core/intent/intent.h"
#include "core/rejection/rejection.h"

namespace mechc::part {

// Puts each modifier where it runs in a plan that has its features: on a feature, on the whole, or
// for a pattern with the hole or the pattern that it copies. Then counts the copies.
void PlaceModifiers(const Intent& intent, std::vector<std::optional<Modifier>> modifiers,
                    Plan& plan, Rejection& rejection);

}  // namespace mechc::part

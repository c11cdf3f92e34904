#pragma once

#include "worker/part/body.h"

namespace mechc::worker {

// Each of its solids hollowed. Throws Refusal.
Body Shelled(const Body& body, const part::Step& step, const part::Shell& shell);

}  // namespace mechc::worker

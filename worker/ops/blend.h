#pragma once

#include "worker/query/body.h"

namespace mechc::worker {

// With a fillet or a chamfer. Throws Refusal.
Body Blended(const Body& body, const part::Step& step, const part::Blend& blend);

}  // namespace mechc::worker

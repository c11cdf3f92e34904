#pragma once

#include "worker/query/body.h"

namespace mechc::worker {

// A body as it was before a fillet or a chamfer of this size.
struct Unblended {
  Body body;
  double size;
};

// Each of its solids hollowed. `earlier` has the blends that came just before. Throws Refusal.
Body Shelled(const Body& body, const std::vector<Unblended>& earlier, const part::Step& step,
             const part::Shell& shell);

}  // namespace mechc::worker

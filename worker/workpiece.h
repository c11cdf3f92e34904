#pragma once

#include <vector>

#include "worker/checks/filled_holes.h"
#include "worker/checks/idle_steps.h"

namespace mechc::worker {

// A body as it was before a fillet or a chamfer of this size.
struct Unblended {
  Body body;
  double size;
};

// One body of the history. It is empty until a step adds a solid to it.
struct Workpiece {
  Body body{};
  std::vector<Unblended> unblended{};  // These are the blends that its latest steps made.
  std::vector<Hollow> hollows{};
  std::vector<Fill> fills{};
  std::vector<Copies> copies{};  // These are judged once it is known how the body is used.
};

}  // namespace mechc::worker

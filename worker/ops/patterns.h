#pragma once

#include <vector>

#include <gp_Trsf.hxx>

#include "core/history/history.h"

namespace mechc::worker {

struct Instance {
  gp_Trsf move;
  const part::Step* step;  // What put it there.
};

// The original, which is `step`'s, and then each copy that the patterns make.
std::vector<Instance> Instances(const part::Step& step, const std::vector<part::Pattern>& patterns);

}  // namespace mechc::worker

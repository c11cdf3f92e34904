#pragma once

#include <chrono>

#include "worker/query/body.h"

// Runs work in a forked copy of the worker. The kernel's blends and offsets crash on some input,
// and spoil their input when they fail, so this lets another method be tried after them.
namespace mechc::worker {

struct Outcome {
  std::optional<Body> body{};  // This is unset if the work was unsound, crashed or was stopped.
  bool has_hung = false;
};

// The work is stopped once it has used `most_cpu`, unless that is zero. If it throws Rejected, so
// does this. Nothing else that the work changes is kept.
Outcome Isolated(const std::function<Body()>& work, std::chrono::seconds most_cpu = {});

// Returns whether this is such a copy.
bool IsIsolated();

}  // namespace mechc::worker

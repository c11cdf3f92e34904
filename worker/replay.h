#pragma once

#include "worker/checks/warnings.h"

// Runs a history's steps in the CAD kernel.
namespace mechc::worker {

// Returns the history's results, in their order. Throws Rejected, Unsound or one of the kernel's
// own exceptions.
std::vector<Body> Replay(const part::History& history, Warnings& warnings);

}  // namespace mechc::worker

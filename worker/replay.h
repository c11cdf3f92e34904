#pragma once

#include <set>

#include "worker/checks/warnings.h"
#include "worker/io/ledger.h"

// Runs a history's steps in order, and then checks what they made.
namespace mechc::worker {

struct Replayed {
  std::vector<Body> bodies;  // These are the history's results. They point into the history.
  VolumeChanges changes;
  std::set<const part::Step*> constructed;  // No script can repeat these steps.
};

// Steps and sketches that are on faces are given their frames. Throws Rejected or Unsound.
Replayed Replay(part::History& history, Warnings& warnings);

}  // namespace mechc::worker

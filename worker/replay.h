#pragma once

#include "worker/checks/warnings.h"
#include "worker/io/ledger.h"

// Runs a history's steps in order, and then checks what they made.
namespace mechc::worker {

struct Replayed {
  std::vector<Body> bodies;  // These are the history's results. They point into the history.
  VolumeChanges changes;
};

// Steps and sketches that are on faces are given their frames. Throws Rejected or Unsound.
Replayed Replay(part::History& history, Warnings& warnings);

}  // namespace mechc::worker

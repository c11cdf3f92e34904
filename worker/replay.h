#pragma once

#include "worker/cache.h"
#include "worker/io/progress.h"

// Runs a history's steps in order, and then checks what they made.
namespace mechc::worker {

struct Replayed {
  std::vector<Body> bodies;  // These are the history's results. They point into the history.
  VolumeChanges changes;
  Warnings warnings;
};

// Does the first tasks by the flat pass. Throws Rejected if that leaves the kernel a part that it
// has no time for.
Cache::Start AfterFlatPass(Cache::Start start);

// Steps and sketches that are on faces are given their frames. Throws Rejected or Unsound.
Replayed Replay(Cache::Start start, Cache& cache, const ProgressTeller& progress);

}  // namespace mechc::worker

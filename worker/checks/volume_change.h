#pragma once

#include "worker/query/body.h"

// Compares a step's change of volume with what a formula expects of it.
namespace mechc::worker {

// The true value lies within `doubt` of this one.
struct Estimate {
  double value = 0;
  double doubt = 0;
};

// Throws Unsound unless the body gained that volume.
void CheckVolumeChange(const Body& before, const Body& after, const Estimate& gain);

}  // namespace mechc::worker

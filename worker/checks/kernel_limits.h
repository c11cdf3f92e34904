#pragma once

#include "worker/flat/pass.h"

// A part that the flat pass cannot finish has lower limits, so that the kernel has time for it.
namespace mechc::worker {

// Throws Rejected for too many copies, or too many points in a polygon.
void CheckKernelLimits(const part::History& history, const flat::Obstacle& obstacle);

}  // namespace mechc::worker

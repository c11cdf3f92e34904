#pragma once

#include "core/history/history.h"

// A part that the flat pass cannot finish has lower limits, so that the kernel has time for it.
namespace mechc::worker {

// Throws Rejected for too many copies, or too many points in a polygon. `cause` says why the part
// is not flat.
void CheckKernelLimits(const part::History& history, std::string_view cause);

}  // namespace mechc::worker

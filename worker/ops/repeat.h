#pragma once

#include "worker/ops/ops.h"

// Unites the copies that a pattern or a mirror makes of a solid or of a whole body.
namespace mechc::worker {

// Adds copies of `seed` to `piece`, in each of the task's places but the original's.
void AddCopies(const Workpiece& seed, const part::Task& task, Workpiece& piece);

}  // namespace mechc::worker

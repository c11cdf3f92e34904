#pragma once

#include "cad/v1/job.pb.h"
#include "worker/cache.h"

// Builds a part, measures it, and writes the files that need the CAD kernel.
namespace mechc::worker {

// Throws Rejected, Unsound or one of the kernel's own exceptions.
void DoPart(const cad::v1::Part& order, Cache& cache, cad::v1::Answer& answer);

}  // namespace mechc::worker

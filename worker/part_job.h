#pragma once

#include "cad/v1/job.pb.h"

// Builds a part, measures it, and writes the files that need the CAD kernel.
namespace mechc::worker {

// Throws Rejected, Unsound or one of the kernel's own exceptions.
cad::v1::Answer DoPart(const cad::v1::Part& order);

}  // namespace mechc::worker

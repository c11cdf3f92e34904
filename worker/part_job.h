#pragma once

#include "cad/v1/job.pb.h"

namespace mechc::worker {

// Throws Refusal, Unsound or the kernel's own exceptions.
cad::v1::Answer DoPart(const cad::v1::Part& order);

}  // namespace mechc::worker

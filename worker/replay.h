#pragma once

#include "worker/checks/warnings.h"
#include "worker/query/body.h"

namespace mechc::worker {

// Runs a plan's steps. Throws Refusal, Unsound or the kernel's own exceptions.
Body Build(const part::Plan& plan, Warnings& warnings);

}  // namespace mechc::worker

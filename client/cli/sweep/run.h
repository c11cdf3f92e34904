// The main loop of a sweep, which feeds the designs of many searches into shared batches.
#pragma once

#include "client/cli/sweep/batches.h"
#include "client/cli/sweep/files.h"
#include "client/cli/sweep/plan.h"
#include "client/cli/sweep/tally.h"

namespace mechc::cli::sweep {

// Searches every case to its end, and passes each point to the tally and the files. Only as many
// cases are open at once as fill a batch.
void Run(const Plan& plan, const Goal& goal, const Batches& batches, Tally& tally, Files& files);

}  // namespace mechc::cli::sweep

// Turns the options of `mechc load` into the mix of requests to send.
#pragma once

#include "client/cli/load/options.h"
#include "client/load/workload.h"

namespace mechc::cli {

// Returns the mix without its profiles. This needs no server, so a mistake in --mix is reported
// before connecting. Throws Failure.
load::Mix MixOf(const LoadOptions& options);

// Adds the profiles and their weights. Throws Failure for a name that is not in the catalogue.
void AddProfiles(const LoadOptions& options, const v1::ListProfilesResponse& catalogue,
                 load::Mix& mix);

}  // namespace mechc::cli

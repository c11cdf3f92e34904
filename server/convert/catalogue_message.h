#pragma once

#include "mechc/v1/geometry_service.pb.h"

namespace mechc::server {

// The core's tables of profiles, parameters, materials and straps, as callers see them.
void DescribeCatalogue(v1::ListProfilesResponse& message);

}  // namespace mechc::server

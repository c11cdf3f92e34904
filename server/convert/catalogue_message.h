// Converts the core's tables of profiles, parameters, materials and straps for ListProfiles.
#pragma once

#include "mechc/v1/geometry_service.pb.h"

namespace mechc::server {

void DescribeCatalogue(v1::ListProfilesResponse& message);

}  // namespace mechc::server

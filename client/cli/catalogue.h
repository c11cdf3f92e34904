// Finds names in the reply of ListProfiles. A name that is not there is sent to the server, so that
// the user gets the server's own rejection, which suggests the nearest name.
#pragma once

#include <string>

#include "client/cli/connection.h"
#include "mechc/v1/geometry_service.pb.h"

namespace mechc::cli {

// Finds a profile of the catalogue, or the profile "Custom".
const v1::Profile& FindProfile(const std::string& name, const v1::ListProfilesResponse& catalogue,
                               const Connection& connection);

// An empty name gives the default strap.
const v1::Strap& FindStrap(const std::string& name, const v1::ListProfilesResponse& catalogue,
                           const Connection& connection);

// Whether every profile has this parameter.
bool IsCommon(const v1::Parameter& parameter, const v1::ListProfilesResponse& catalogue);

}  // namespace mechc::cli

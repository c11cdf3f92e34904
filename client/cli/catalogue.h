// Finds names in the reply of ListProfiles. A name that is not there is sent to the server, so that
// the user gets the server's own rejection, which suggests the nearest name.
#pragma once

#include <string>
#include <vector>

#include "client/cli/connection.h"
#include "mechc/v1/geometry_service.pb.h"

namespace mechc::cli {

// Finds a strap profile, a plain profile or the profile "Custom". Returns null for any other name.
const v1::Profile* ListedProfile(const std::string& name,
                                 const v1::ListProfilesResponse& catalogue);

// Returns the standard series of this name, if there is one. "HE" gives HEA, HEB and HEM.
std::vector<const v1::Series*> FindSeries(const std::string& name,
                                          const v1::ListProfilesResponse& catalogue);

// Asks the server for a standard shape, since only it knows every spelling. Throws Failure.
v1::Section ResolveShape(const std::string& name, const Connection& connection);

// An empty name gives the default strap.
const v1::Strap& FindStrap(const std::string& name, const v1::ListProfilesResponse& catalogue,
                           const Connection& connection);

// Whether every strap profile has this parameter.
bool IsCommon(const v1::Parameter& parameter, const v1::ListProfilesResponse& catalogue);

}  // namespace mechc::cli

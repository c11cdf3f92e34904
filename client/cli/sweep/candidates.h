// Works out which profiles and standard shapes the words of a sweep name.
#pragma once

#include <string>
#include <vector>

#include "client/cli/connection.h"
#include "mechc/v1/geometry_service.pb.h"

namespace mechc::cli::sweep {

// A candidate is a profile, or some or all shapes of a standard series.
struct Candidate {
  // A series has a profile with the series' name and no parameter.
  v1::Profile profile;
  std::vector<std::string> shapes{};  // It is empty for a profile.
  bool has_straps = false;
};

// No name at all gives the section's own profile, or else every strap profile. Throws Failure.
std::vector<Candidate> ChooseCandidates(std::vector<std::string> names, const v1::Section& section,
                                        const v1::ListProfilesResponse& catalogue,
                                        const Connection& connection);

}  // namespace mechc::cli::sweep

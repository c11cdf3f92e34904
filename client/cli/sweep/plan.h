// Works out which designs a sweep covers.
//
// A case is a profile, a strap, and one value of each given parameter that the profile has; or it
// is one standard shape. Cases are numbered, and each is made only when it is asked for.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "client/cli/connection.h"
#include "client/cli/sweep/candidates.h"
#include "client/cli/sweep/search.h"

namespace mechc::cli::sweep {

// A parameter that the user gave, and the values that it takes.
struct GivenParameter {
  std::string name;  // The name is spelt as in the catalogue.
  std::vector<double> values;
};

class Plan {
 public:
  // `section` is what the file and the options give. Throws Failure.
  Plan(const CommandLine& line, const v1::Section& section, const Goal& goal,
       const v1::ListProfilesResponse& catalogue, const Connection& connection);

  Plan(const Plan&) = delete;  // Its designs point into it.
  Plan& operator=(const Plan&) = delete;

  int64_t CaseCount() const;
  Search SearchOf(int64_t case_number) const;

  int64_t most_points() const { return most_points_; }
  const std::vector<const v1::Profile*>& profiles() const { return profiles_; }
  const std::vector<Candidate>& candidates() const { return candidates_; }
  // It is empty if no profile has straps.
  const std::vector<const v1::Strap*>& straps() const { return straps_; }
  const std::vector<GivenParameter>& given() const { return given_; }
  // Returns what all sections share: the file's custom shape, and any parameters in the file that a
  // custom shape does not have. Those are passed on for the service to reject.
  const v1::Section& shared() const { return shared_; }
  // Returns the names of the free parameters of all profiles, each once.
  std::vector<std::string> SearchedNames() const;

 private:
  double CaseCountOf(const Candidate& candidate) const;  // The count may overflow an integer.
  void AddGiven(const std::string& name, const std::string& text);

  std::vector<Candidate> candidates_;
  std::vector<const v1::Profile*> profiles_;  // These are the candidates' own.
  std::vector<const v1::Strap*> straps_;
  std::vector<GivenParameter> given_;
  v1::Section shared_;
  std::vector<std::vector<FreeParameter>> free_parameters_;  // Indexed by profile.
  int64_t most_points_;
};

}  // namespace mechc::cli::sweep

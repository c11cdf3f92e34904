#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "client/cli/connection.h"
#include "client/cli/sweep/search.h"

namespace mechc::cli::sweep {

// A parameter that was given, and the values that it takes.
struct Given {
  std::string name;  // As the catalogue spells it.
  std::vector<double> values;
};

// What a sweep covers. A case is a profile, a strap and one value of each given parameter that the
// profile has. Cases are numbered, and made only when they are asked for.
class Plan {
 public:
  // `section` is what the file and the options give. Throws Failure.
  Plan(const CommandLine& line, const v1::Section& section, const Goal& goal,
       const v1::ListProfilesResponse& catalogue, const Connection& connection);

  int64_t CaseCount() const;
  Search SearchOf(int64_t case_number) const;

  int64_t most_points() const { return most_points_; }
  const std::vector<const v1::Profile*>& profiles() const { return profiles_; }
  const std::vector<const v1::Strap*>& straps() const { return straps_; }
  const std::vector<Given>& given() const { return given_; }
  // What every point's section holds: the file's custom shape, and those of the file's numbers that
  // such a shape does not list, which are left for the service to judge.
  const v1::Section& shared() const { return shared_; }
  // Of all profiles, each once.
  std::vector<std::string> SearchedNames() const;

 private:
  double CaseCountOf(const v1::Profile& profile) const;  // It may be past any integer.
  void Give(const std::string& name, const std::string& text);

  std::vector<const v1::Profile*> profiles_;
  std::vector<const v1::Strap*> straps_;
  std::vector<Given> given_;
  v1::Section shared_;
  std::vector<std::vector<Freedom>> freedoms_;  // By profile.
  int64_t most_points_;
};

}  // namespace mechc::cli::sweep

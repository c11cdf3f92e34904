#include "client/cli/sweep/candidates.h"

#include <algorithm>

#include <fmt/format.h>

#include "client/cli/catalogue.h"
#include "core/rejection/names.h"

namespace mechc::cli::sweep {
namespace {

// Returns the candidate of the profile's name, which is added if it is new.
Candidate& CandidateFor(const v1::Profile& profile, std::vector<Candidate>& candidates) {
  for (Candidate& candidate : candidates) {
    if (candidate.profile.name() == profile.name()) return candidate;
  }
  const auto count =
      std::ranges::count(profile.parameters(), "strap_width_mm", &v1::Parameter::name);
  return candidates.emplace_back(Candidate{.profile = profile, .has_straps = count > 0});
}

void AddShape(const v1::Series& series, const std::string& shape,
              std::vector<Candidate>& candidates) {
  v1::Profile profile;
  profile.set_name(series.name());
  std::vector<std::string>& shapes = CandidateFor(profile, candidates).shapes;
  if (std::ranges::count(shapes, shape) == 0) shapes.push_back(shape);
}

void AddNamed(const std::string& name, const v1::ListProfilesResponse& catalogue,
              const Connection& connection, std::vector<Candidate>& candidates) {
  if (const v1::Profile* profile = ListedProfile(name, catalogue)) {
    CandidateFor(*profile, candidates);
    return;
  }
  const std::vector<const v1::Series*> named = FindSeries(name, catalogue);
  for (const v1::Series* series : named) {
    for (const std::string& shape : series->shapes()) AddShape(*series, shape, candidates);
  }
  if (!named.empty()) return;
  const std::string shape = ResolveShape(name, connection).profile();
  for (const v1::Series& series : catalogue.standard_series()) {
    if (std::ranges::count(series.shapes(), shape) > 0) return AddShape(series, shape, candidates);
  }
  throw Failure(ExitCode::kRejected, fmt::format("{:?} is not in the catalogue", name));
}

}  // namespace

std::vector<Candidate> ChooseCandidates(std::vector<std::string> names, const v1::Section& section,
                                        const v1::ListProfilesResponse& catalogue,
                                        const Connection& connection) {
  if (names.empty() && !section.profile().empty()) names = {section.profile()};
  std::vector<Candidate> candidates;
  for (const std::string& name : names) AddNamed(name, catalogue, connection, candidates);
  if (names.empty()) {
    for (const v1::Profile& profile : catalogue.profiles()) CandidateFor(profile, candidates);
  }
  if (section.family().empty()) return candidates;
  std::erase_if(candidates, [&](const Candidate& candidate) {
    return !SameName(candidate.profile.family(), section.family());
  });
  if (candidates.empty()) {
    throw WrongUsage(fmt::format("no profile to sweep is in family {:?}", section.family()));
  }
  return candidates;
}

}  // namespace mechc::cli::sweep

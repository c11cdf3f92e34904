#include "client/cli/sweep/plan.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include "client/cli/catalogue.h"
#include "client/cli/sweep/values.h"
#include "core/rejection/names.h"

namespace mechc::cli::sweep {
namespace {

using Profiles = std::vector<const v1::Profile*>;

template <typename Item>
void AddOnce(const Item& item, std::vector<Item>& items) {
  if (std::ranges::count(items, item) == 0) items.push_back(item);
}

const v1::Parameter* ParameterOf(const v1::Profile& profile, const std::string& name) {
  for (const v1::Parameter& parameter : profile.parameters()) {
    if (SameName(parameter.name(), name)) return &parameter;
  }
  return nullptr;
}

// Returns the first parameter of that name in any of the profiles. The rejection is worded here,
// because the service sees only one profile at a time.
const v1::Parameter& FindParameter(const std::string& name, const Profiles& profiles) {
  std::vector<std::string_view> names;
  for (const v1::Profile* profile : profiles) {
    if (const v1::Parameter* parameter = ParameterOf(*profile, name)) return *parameter;
    for (const v1::Parameter& other : profile->parameters()) {
      AddOnce<std::string_view>(other.name(), names);
    }
  }
  const Violation unknown{Scope::kParams, name, Reason::kUnknownParameter,
                          Quoted(name) + " is not a parameter of any profile in the sweep"};
  throw WrongUsage(names.empty() ? unknown.message : WithChoices(unknown, name, names).message);
}

// These are a strap profile's own sizes and angles, and only the outer sizes of a plain profile.
bool IsSearched(const v1::Parameter& p, const Candidate& candidate,
                const v1::ListProfilesResponse& catalogue) {
  if (candidate.has_straps) return !IsCommon(p, catalogue) && !p.whole() && p.has_max_value();
  return p.name() == "depth_mm" || p.name() == "width_mm" || p.name() == "diameter_mm";
}

// Returns the parameters to search, apart from those that the user gave.
std::vector<FreeParameter> FreeParametersOf(const Candidate& candidate,
                                            const std::vector<GivenParameter>& given,
                                            const Envelope& fit,
                                            const v1::ListProfilesResponse& catalogue) {
  std::vector<FreeParameter> free_parameters;
  for (const v1::Parameter& p : candidate.profile.parameters()) {
    if (!IsSearched(p, candidate, catalogue) ||
        std::ranges::count(given, p.name(), &GivenParameter::name) > 0) {
      continue;
    }
    const double most = p.unit() == "mm" ? std::hypot(fit.x_mm, fit.y_mm) : p.max_value();
    free_parameters.push_back({&p, p.min_value(), std::clamp(most, p.min_value(), p.max_value())});
  }
  return free_parameters;
}

}  // namespace

Plan::Plan(const CommandLine& line, const v1::Section& section, const Goal& goal,
           const v1::ListProfilesResponse& catalogue, const Connection& connection)
    : candidates_(ChooseCandidates(line.sweep.profiles, section, catalogue, connection)) {
  for (const Candidate& candidate : candidates_) profiles_.push_back(&candidate.profile);
  if (std::ranges::any_of(candidates_, &Candidate::has_straps)) {
    for (const absl::string_view name : absl::StrSplit(section.strap(), ',')) {
      AddOnce(&FindStrap(std::string(name), catalogue, connection), straps_);
    }
  } else if (!section.strap().empty() || line.sweep.straps) {
    throw WrongUsage(fmt::format("{} is given, but nothing in the sweep has straps",
                                 line.sweep.straps ? "--straps" : "a strap"));
  }
  for (const auto& [name, value] : std::map(section.params().begin(), section.params().end())) {
    if (section.has_custom() && ParameterOf(catalogue.custom_profile(), name) == nullptr) {
      (*shared_.mutable_params())[name] = value;
    } else {
      AddGiven(name, fmt::to_string(value));
    }
  }
  if (section.has_custom()) *shared_.mutable_custom() = section.custom();
  for (const auto& [name, text] : line.parameters) AddGiven(name, text);

  double points = 0;
  for (const Candidate& candidate : candidates_) {
    free_parameters_.push_back(goal.fit ? FreeParametersOf(candidate, given_, *goal.fit, catalogue)
                                        : std::vector<FreeParameter>());
    points += CaseCountOf(candidate) *
              static_cast<double>(Search::MostPoints(free_parameters_.back().size()));
  }
  CheckPointCount(points);
  most_points_ = std::llround(points);
}

// What is typed replaces what the file gave.
void Plan::AddGiven(const std::string& name, const std::string& text) {
  const v1::Parameter& parameter = FindParameter(name, profiles_);
  std::erase_if(given_,
                [&](const GivenParameter& given) { return given.name == parameter.name(); });
  given_.push_back({parameter.name(), ParseValues(parameter.name(), text, parameter.whole())});
}

double Plan::CaseCountOf(const Candidate& candidate) const {
  if (!candidate.shapes.empty()) return static_cast<double>(candidate.shapes.size());
  double count = candidate.has_straps ? static_cast<double>(straps_.size()) : 1;
  for (const auto& [name, values] : given_) {
    if (ParameterOf(candidate.profile, name) != nullptr)
      count *= static_cast<double>(values.size());
  }
  return count;
}

int64_t Plan::CaseCount() const {
  int64_t count = 0;
  for (const Candidate& candidate : candidates_) count += std::llround(CaseCountOf(candidate));
  return count;
}

Search Plan::SearchOf(int64_t case_number) const {
  size_t index = 0;
  while (case_number >= std::llround(CaseCountOf(candidates_[index]))) {
    case_number -= std::llround(CaseCountOf(candidates_[index++]));
  }
  // From case to case, the last parameter changes fastest and the strap changes slowest.
  Design design{profiles_[index], nullptr, {}};
  for (const auto& [name, values] : std::views::reverse(given_)) {
    if (const v1::Parameter* parameter = ParameterOf(*design.profile, name)) {
      const auto [rest, place] = std::div(case_number, std::ssize(values));
      design.settings.insert(design.settings.begin(), {parameter, values[place]});
      case_number = rest;
    }
  }
  const Candidate& candidate = candidates_[index];
  if (candidate.has_straps) design.strap = straps_[case_number];
  if (!candidate.shapes.empty()) design.shape = &candidate.shapes[case_number];
  return {std::move(design), free_parameters_[index]};
}

std::vector<std::string> Plan::SearchedNames() const {
  std::vector<std::string> names;
  for (const auto& free_parameters : free_parameters_) {
    for (const FreeParameter& searched : free_parameters)
      AddOnce(searched.parameter->name(), names);
  }
  return names;
}

}  // namespace mechc::cli::sweep

#include "core/section/specification.h"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "core/rejection/names.h"
#include "core/section/composite/materials.h"
#include "core/section/standard/plain_profiles.h"
#include "core/section/standard/shapes.h"

namespace mechc {
namespace {

// Sets `standard` too, if the request names a standard shape.
const Profile* FindProfile(const SectionRequest& request, const StandardShape*& standard,
                           Rejection& rejection) {
  const std::string_view name = request.profile;
  if (const Profile* profile = FindByName(Catalogue(), name)) return profile;
  if (SameName(name, CustomProfile().name) || (name.empty() && request.custom)) {
    return &CustomProfile();
  }
  if (const Profile* profile = FindByName(PlainProfiles(), name)) return profile;
  standard = FindStandardShape(name);
  if (standard != nullptr) return standard->profile;

  std::vector<std::string_view> names = NamesIn(Catalogue());
  for (const Profile& plain : PlainProfiles()) names.push_back(plain.name);
  if (request.custom) names = {CustomProfile().name};
  if (name.empty()) {
    rejection.Add(WithChoices({Scope::kSection, "profile", Reason::kMissing, "profile is missing"},
                              name, names));
  } else if (const auto unknown = request.custom ? std::nullopt : UnknownShape(name)) {
    rejection.Add(*unknown);
  } else {
    Violation violation =
        UnknownName(Scope::kSection, "profile", Reason::kUnknownProfile, name, names);
    const bool has_guess = violation.message.ends_with('?');
    if (!request.custom && !has_guess) violation.message += ", or a standard shape such as IPE 300";
    rejection.Add(std::move(violation));
  }
  return nullptr;
}

void CheckCustom(const SectionRequest& request, const Profile* profile, Rejection& rejection) {
  if (!request.custom) {
    if (profile != &CustomProfile()) return;
    rejection.Add(
        {Scope::kSection, "custom", Reason::kMissing,
         "custom is missing; the profile Custom takes its solids, voids and channels from it"});
  } else if (profile != nullptr && profile != &CustomProfile()) {
    rejection.Add({Scope::kSection, "custom", Reason::kConflict,
                   fmt::format("custom is set but profile is {}; leave one out", profile->name)});
  } else {
    custom::CheckNumbers(*request.custom, rejection);
    if (request.custom->IsComposite()) custom::MaterialsOf(*request.custom, rejection);
  }
}

// If the profile is unknown, any family in the catalogue is accepted.
void CheckFamily(std::string_view family, const Profile* profile, Rejection& rejection) {
  if (SameName(family, "")) return;
  if (profile != nullptr && profile->family.empty()) {
    return rejection.Add(
        {Scope::kSection, "family", Reason::kWrongFamily,
         fmt::format("family is {} but must be left out for {}", Quoted(family), profile->name)});
  }
  if (profile != nullptr) {
    if (SameName(family, profile->family)) return;
    rejection.Add({.scope = Scope::kSection,
                   .parameter = "family",
                   .reason = Reason::kWrongFamily,
                   .message = fmt::format("family is {} but must be {} for {}, or be left out",
                                          Quoted(family), profile->family, profile->name),
                   .allowed = {std::string(profile->family)}});
    return;
  }
  std::vector<std::string_view> families;
  for (const Profile& row : Catalogue()) {
    if (SameName(family, row.family)) return;
    if (std::ranges::count(families, row.family) == 0) families.push_back(row.family);
  }
  rejection.Add(UnknownName(Scope::kSection, "family", Reason::kWrongFamily, family, families));
}

const Strap& FindStrap(std::string_view name, const Specification& spec, Rejection& rejection) {
  if (SameName(name, "")) return kDefaultStrap;
  if (spec.profile->is_plain) {
    rejection.Add(
        {Scope::kSection, "strap", Reason::kUnusedParameter,
         fmt::format("strap is {} but {} has no straps; leave it out", Quoted(name), spec.Name())});
    return kDefaultStrap;
  }
  if (const Strap* strap = FindByName(kStraps, name)) return *strap;
  rejection.Add(
      UnknownName(Scope::kSection, "strap", Reason::kUnknownStrap, name, NamesIn(kStraps)));
  return kDefaultStrap;
}

// Stands in for a profile that was not found, so that the common parameters are still checked.
const Profile& AnyProfile() {
  static const Profile any{"", "any profile", "", CommonParametersAnd({}), {}, nullptr};
  return any;
}

bool SomeProfileHas(std::string_view name) {
  const auto has_it = [name](const Profile& profile) {
    return FindByName(profile.parameters, name) != nullptr;
  };
  return std::ranges::any_of(Catalogue(), has_it) || std::ranges::any_of(PlainProfiles(), has_it);
}

Violation UnknownParameter(std::string_view name, const Profile& profile) {
  Violation violation{
      .scope = Scope::kParams,
      .parameter = std::string(Excerpt(name)),
      .reason = Reason::kUnknownParameter,
      .message = fmt::format("{} is not a parameter of {}", Quoted(name), profile.name)};
  if (FindByName(kMemberParameters, name) != nullptr) {
    violation.message += " (it goes beside section, in a BuildMember request)";
  }
  if (profile.name == "T" &&
      FindByName(FindByName(PlainProfiles(), "Tee")->parameters, name) != nullptr) {
    violation.message += " (it is one of Tee, the tee with no straps)";
  }
  const auto of_straps = std::span(AnyProfile().parameters).first(kMinWall);
  if (profile.is_plain && FindByName(of_straps, name) != nullptr) {
    violation.message += ", which has no straps; leave it out";
    return violation;
  }
  std::vector<std::string_view> names;
  for (const Parameter& parameter : profile.parameters) {
    if (parameter.kind != Parameter::kAbsent) names.push_back(parameter.name);
  }
  return WithChoices(std::move(violation), name, names);
}

void RejectUnknown(std::vector<std::string_view> names, const Profile& profile,
                   Rejection& rejection) {
  const size_t shown = std::min(names.size(), Rejection::kCapacity);
  std::ranges::partial_sort(names, names.begin() + static_cast<ptrdiff_t>(shown));
  rejection.CountOmitted(names.size() - shown);
  names.resize(shown);
  for (const std::string_view name : names) rejection.Add(UnknownParameter(name, profile));
}

// Puts each number at its parameter's position, and returns the positions that were named twice.
std::bitset<kMostParameters> PlaceParams(const std::vector<NamedValue>& params, Specification& spec,
                                         Rejection& rejection) {
  const std::vector<Parameter>& table = spec.profile->parameters;
  std::bitset<kMostParameters> is_repeated;
  std::vector<std::string_view> unknown;
  for (const auto& [name, value] : params) {
    if (const Parameter* parameter = FindByName(table, name)) {
      const auto position = static_cast<size_t>(parameter - table.data());
      is_repeated[position] = spec.is_given[position];
      spec.is_given[position] = true;
      spec.values[position] = value;
    } else if (spec.profile != &AnyProfile() || !SomeProfileHas(name)) {
      unknown.push_back(name);
    }
  }
  RejectUnknown(std::move(unknown), *spec.profile, rejection);
  return is_repeated;
}

Range RangeOf(const Parameter& parameter, const Specification& spec) {
  if (parameter.kind == Parameter::kThickness) {
    return {
        .min = spec.values[kMinWall], .max = parameter.max, .min_purpose = "to meet min_wall_mm"};
  }
  return {.min = parameter.min, .max = parameter.max, .whole = parameter.kind == Parameter::kCount};
}

// Rejects a wall parameter that the profile lacks, unless it has its default. That default follows
// min_wall_mm, so both the one for this request and the one for the default min_wall_mm are
// allowed.
double CheckAbsent(size_t position, const Specification& spec, Rejection& rejection) {
  const Parameter& parameter = spec.profile->parameters[position];
  const double usual = parameter.default_rule.apply(spec.values);
  const double value = spec.values[position];
  if (spec.is_given[position] && value != usual && value != kDefaultWallMm) {
    rejection.Add(
        {.scope = Scope::kParams,
         .parameter = std::string(parameter.name),
         .reason = Reason::kUnusedParameter,
         .message = fmt::format("{} is {} but has no effect on {}, whose walls are as drawn; leave "
                                "it out, or set min_wall_mm to have them checked",
                                parameter.name, value, spec.profile->name),
         .value = std::isfinite(value) ? std::optional(value) : std::nullopt,
         .unit = parameter.unit});
  }
  return usual;
}

// A standard shape takes its own dimensions, so that a reply's `resolved` can be sent back.
double CheckStandard(size_t position, const Specification& spec, Rejection& rejection) {
  const double listed = spec.standard->values[position];
  const Quantity given = spec.QuantityAt(position);
  if (spec.is_given[position] && !(std::abs(given.value - listed) <= kToleranceMm)) {
    rejection.Add(
        {.scope = Scope::kParams,
         .parameter = std::string(given.name),
         .reason = Reason::kConflict,
         .message = fmt::format("{} is {} but {} has {:.10g}; leave it out, or give all "
                                "the dimensions to the profile {}",
                                given.name, given.value, spec.Name(), listed, spec.profile->name),
         .value = std::isfinite(given.value) ? std::optional(given.value) : std::nullopt,
         .unit = given.unit});
  }
  return listed;
}

void CheckAndFillIn(std::bitset<kMostParameters> is_repeated, Specification& spec,
                    Rejection& rejection) {
  for (size_t position = 0; position < spec.profile->parameters.size(); ++position) {
    const Parameter& parameter = spec.profile->parameters[position];
    const Range range = RangeOf(parameter, spec);
    // A rejected value is replaced by its minimum, and later values are checked against that.
    double& value = spec.values[position];
    if (is_repeated[position]) {
      rejection.Add(
          {Scope::kParams, std::string(parameter.name), Reason::kConflict,
           fmt::format("{} is given more than once, in different spellings", parameter.name)});
      value = range.min;
    } else if (spec.standard != nullptr) {
      value = CheckStandard(position, spec, rejection);
    } else if (parameter.kind == Parameter::kAbsent) {
      value = CheckAbsent(position, spec, rejection);
    } else if (spec.is_given[position]) {
      value = CheckRange(spec.QuantityAt(position), range, rejection).value_or(range.min);
    } else if (parameter.default_value) {
      value = *parameter.default_value;
    } else if (parameter.default_rule.apply != nullptr) {
      value = parameter.default_rule.apply(spec.values);
    } else if (parameter.kind == Parameter::kRequired) {
      rejection.Add({Scope::kParams, std::string(parameter.name), Reason::kMissing,
                     fmt::format("{} is missing; {} needs it", parameter.name, spec.Name())});
    }
  }
}

}  // namespace

std::string_view Specification::Name() const {
  return standard != nullptr ? standard->name : profile->name;
}

double Specification::PrintableAt(size_t position) const {
  const Parameter::Kind kind = profile->parameters[position].kind;
  if (kind == Parameter::kSize) return Printable({Bound::kMin, values[position]});
  return kind == Parameter::kRadius ? Printable({Bound::kMax, values[position]}) : values[position];
}

bool Specification::HasValue(size_t position) const {
  const Parameter::Kind kind = profile->parameters[position].kind;
  return kind != Parameter::kAbsent && (kind != Parameter::kOptional || is_given[position]);
}

Quantity Specification::QuantityAt(size_t position) const {
  const Parameter& parameter = profile->parameters[position];
  return {Scope::kParams, parameter.name, parameter.unit, values[position], !is_given[position]};
}

std::optional<Specification> Specify(const SectionRequest& request, Rejection& rejection) {
  const StandardShape* standard = nullptr;
  const Profile* profile = FindProfile(request, standard, rejection);
  CheckFamily(request.family, profile, rejection);
  Specification spec{.profile = profile != nullptr ? profile : &AnyProfile(), .standard = standard};
  spec.values.strap = &FindStrap(request.strap, spec, rejection);
  const auto is_repeated = PlaceParams(request.params, spec, rejection);
  CheckAndFillIn(is_repeated, spec, rejection);
  CheckCustom(request, profile, rejection);
  if (!rejection.empty()) return std::nullopt;
  return spec;
}

}  // namespace mechc

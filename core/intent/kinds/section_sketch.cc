// The kind of sketch that is the section of a strap member.

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "core/geometry/distance.h"
#include "core/intent/kinds/kinds.h"
#include "core/sketch/outlines.h"

namespace mechc::part {
namespace {

// The section checks its own parameters, and gives more exact limits than a range can.
constexpr Range kAnyNumber{.min = -kUnbounded, .max = kUnbounded};

// Returns what a parameter means. If that differs between profiles, it says so for each of them.
std::string Meaning(std::string_view name) {
  std::set<std::string_view> meanings;
  std::vector<std::string> by_profile;
  for (const Profile& profile : Catalogue()) {
    const Parameter* parameter = FindByName(profile.parameters, name);
    if (parameter == nullptr) continue;
    meanings.insert(parameter->description);
    by_profile.push_back(fmt::format("For {}: {}", profile.name, parameter->description));
  }
  return meanings.size() == 1 ? std::string(*meanings.begin())
                              : fmt::to_string(fmt::join(by_profile, " "));
}

// Returns the parameters of all the profiles, each once.
const std::vector<Param>& CatalogueParams() {
  static std::deque<std::string> meanings;  // A Param only refers to its description.
  static const auto all = [] {
    std::vector<Param> params;
    for (const Profile& profile : Catalogue()) {
      for (const Parameter& parameter : profile.parameters) {
        if (FindByName(params, parameter.name) != nullptr) continue;
        const UnitOfMeasure* unit = FindByName(kUnits, parameter.unit);
        params.push_back(Param{parameter.name, meanings.emplace_back(Meaning(parameter.name)),
                               Param::kNumber, unit != nullptr ? unit->measure : Measure::kNone,
                               kAnyNumber}
                             .Or());
      }
    }
    return params;
  }();
  return all;
}

std::optional<Section> Build(const SectionRequest& request, Params& params) {
  Rejection rejection;
  std::optional<Section> section = BuildSection(request, rejection);
  for (Violation violation : rejection.violations()) {
    const std::string place = params.Path("");
    violation.message =
        violation.message.starts_with(violation.parameter)
            ? place + violation.message
            : fmt::format("in {}, {}", place.substr(0, place.size() - 1), violation.message);
    violation.scope = Scope::kIntent;
    violation.parameter = params.Path(violation.parameter);
    params.rejection.Add(std::move(violation));
  }
  return section;
}

std::optional<std::vector<Loop>> LoopsOf(const Section& section, bool is_outer_only, double grow) {
  std::vector<Loop> loops = mechc::LoopsOf(section.shape);
  if (is_outer_only) loops.resize(1);
  if (grow == 0) return loops;
  std::optional<Loop> outline = Grown(section, grow);
  if (!outline) return std::nullopt;
  const auto is_inside = [&](const Loop& hole) {
    return Distance(hole, *outline) >= kLeastSizeMm && Encloses(*outline, hole.front().from);
  };
  if (!std::all_of(loops.begin() + 1, loops.end(), is_inside)) return std::nullopt;
  loops.front() = *std::move(outline);
  return loops;
}

void RejectGrow(const Section& section, const StrapSection& figure, Params& params) {
  double good = 0;
  for (double bad = figure.grow.value; std::abs(bad - good) > kShortestCadEdgeMm / 100;) {
    const double middle = (good + bad) / 2;
    (LoopsOf(section, figure.is_outer_only, middle) ? good : bad) = middle;
  }
  const bool grows = figure.grow.value > 0;
  params.rejection.Add(PastLimit({Scope::kIntent, params.Path("grow"), "mm", figure.grow.value},
                                 Reason::kOutOfRange, {grows ? Bound::kMax : Bound::kMin, good},
                                 grows ? "to keep every side" : "to keep every side and wall"));
}

void ReadSection(Params& params, Draft& /*draft*/, Sketch& sketch) {
  SectionRequest request{.profile = params.Word("profile"), .strap = params.Word("strap")};
  StrapSection figure{.profile = std::string(request.profile),
                      .params = {},
                      .is_outer_only = params.Word("loops") == "outer",
                      .grow = std::exchange(sketch.grow, {})};
  // A profile's own angle_deg hides the one that turns a sketch.
  const Profile& profile = *FindByName(Catalogue(), request.profile);
  if (FindByName(profile.parameters, "angle_deg") == nullptr) {
    params.AtLeast("angle_deg", sketch.angle_deg, -360, "");
    params.AtMost("angle_deg", sketch.angle_deg, 360, "");
  } else if (params.Has("angle_deg")) {
    figure.params.emplace_back("angle_deg", std::exchange(sketch.angle_deg, {}));
  }
  for (const Param& param : CatalogueParams()) {
    if (param.name != "angle_deg" && params.Has(param.name))
      figure.params.emplace_back(param.name, params.Figure(param.name));
  }
  for (const auto& [name, number] : figure.params)
    request.params.push_back({FindByName(CatalogueParams(), name)->name, number.value});
  const std::optional<Section> section = params.IsSound() ? Build(request, params) : std::nullopt;
  if (!section) return;

  const Specification& spec = section->resolved;
  for (const size_t place : {kStrapWidth, kStrapThickness}) {
    if (spec.is_given[place]) continue;
    figure.params.emplace_back(spec.profile->parameters[place].name,
                               Number::Constant(spec.values[place]));
  }
  auto loops = LoopsOf(*section, figure.is_outer_only, figure.grow.value);
  if (!loops) return RejectGrow(*section, figure, params);
  sketch.contours = Mapped(*loops, ContourOf);
  sketch.figure = std::move(figure);
}

}  // namespace

SketchKind SectionKind() {
  std::vector<Param> params = {
      Word("profile", "This names a profile in the catalogue.", NamesIn(Catalogue())),
      Word("strap", "This names a stock strap.", NamesIn(kStraps))
          .Or(std::string(kDefaultStrap.name)),
      Word("loops",
           "With all, it has the bore and the channels. With outer, it is the outline alone.",
           {"all", "outer"})
          .Or("all"),
      Coordinate("grow", "The outer loop is offset outward by this many mm.").Or(0.0)};
  std::ranges::copy(CatalogueParams(), std::back_inserter(params));
  return {{"section",
           "This is the section of a strap member, for sockets, caps and sleeves that fit one. It "
           "takes any parameter of its profile. If that has an angle_deg of its own, angle_deg "
           "does not turn the sketch.",
           std::move(params)},
          ReadSection};
}

}  // namespace mechc::part

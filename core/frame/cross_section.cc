#include "core/frame/cross_section.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "core/analysis/analysis.h"
#include "core/frame/faults.h"
#include "core/rejection/names.h"
#include "core/section/composite/member_material.h"

namespace mechc::frame {
namespace {

constexpr Range kPropertyRange{1e-4, 1e15};

// The checks of a section and of a member name fields as BuildMember has them. This gives such a
// violation its path in the frame.
Violation Within(const std::string& path, Violation violation) {
  const std::string field = violation.scope == Scope::kParams    ? "section.params."
                            : violation.scope == Scope::kCustom  ? "section.custom."
                            : violation.scope == Scope::kSection ? "section."
                                                                 : "";
  violation.message = violation.message.starts_with(violation.parameter)
                          ? fmt::format("{}.{}{}", path, field, violation.message)
                          : fmt::format("in {}, {}", path, violation.message);
  violation.parameter = fmt::format("{}.{}{}", path, field, violation.parameter);
  violation.scope = Scope::kFrame;
  return violation;
}

void RequireModuli(const Member& member, Rejection& faults) {
  constexpr std::string_view kWhy = "is missing, and there is no material to give it";
  if (!member.material.modulus_mpa) {
    faults.Add(Fault(std::string(kShellModulusParameter.name), Reason::kMissing, kWhy));
  }
  if (!member.shear_modulus_mpa && !member.poisson_ratio && !member.material.poisson_ratio) {
    faults.Add(Fault(std::string(kShearModulusParameter.name), Reason::kMissing, kWhy));
  }
}

void RejectStrapOptions(const Request::Section& asked, Rejection& faults) {
  constexpr std::string_view kWhy = "is set but the section has no straps; leave it out";
  if (!SameName(asked.straps, "")) faults.Add(Fault("straps", Reason::kUnusedParameter, kWhy));
  if (asked.options.strap_modulus_mpa) {
    faults.Add(Fault(std::string(kStrapModulusParameter.name), Reason::kUnusedParameter, kWhy));
  }
}

void TakeProperties(const Request::Section& asked, CrossSection& section, Rejection& faults) {
  const auto& [area, ixx, iyy, torsion] = asked.properties.value();
  const auto check = [&](std::string_view name, std::string_view unit, double value) {
    CheckRange({Scope::kFrame, name, unit, value}, kPropertyRange, faults);
  };
  check("properties.area_mm2", "mm2", area);
  check("properties.ixx_mm4", "mm4", ixx);
  check("properties.iyy_mm4", "mm4", iyy);
  check("properties.torsion_constant_mm4", "mm4", torsion);
  RejectStrapOptions(asked, faults);
  static constexpr Material kUnknown{"", 0, {}};
  MemberOptions options = asked.options;
  options.default_material = &kUnknown;
  const Member member{CheckExtrusion(options, faults), {}};
  if (faults.empty()) RequireModuli(member, faults);
  if (!faults.empty()) return;

  const double modulus = member.material.modulus_mpa.value();
  section.stiffness = {modulus * area, {}, modulus * ixx, modulus * iyy, 0};
  section.torsional_stiffness = member.ShearModulusMpa().value() * torsion;
  if (const double density = member.material.density_g_cm3; density > 0)
    section.mass_g_per_mm = area * density / 1000;
}

void AddFibres(const Member& member, CrossSection& section) {
  const Section& shape = member.section;
  const Point neutral = section.stiffness.centroid;
  for (const Region& region : shape.regions)
    section.shell.fibres.push_back({region.loops, region.material.modulus_mpa, neutral});
  if (!shape.regions.empty()) return;
  section.shell.fibres = {{{shape.shape.outline}, member.material.modulus_mpa.value(), neutral}};
  const Values& values = shape.resolved.values;
  const bool is_bonded = section.has_bonded_straps;
  const double thickness = values[kStrapThickness] * (is_bonded ? values[kBundleCount] : 1);
  for (const Channel& channel : shape.channels) {
    section.straps.fibres.push_back({{SharpLoop(channel.Rectangle(values[kStrapWidth], thickness))},
                                     member.StrapModulusMpa(),
                                     is_bonded ? neutral : channel.centre,
                                     is_bonded});
  }
}

// Finds the stiffness, and the shear stresses of each unit load, by the section's finite elements.
void AnalyzeShape(const Member& member, AnalysisOptions options, const Checkpoint& checkpoint,
                  CrossSection& section, Rejection& faults) {
  const bool is_composite = !member.section.regions.empty();
  const std::array unit_loads{Loads{.shear = {1, 0}}, Loads{.shear = {0, 1}}, Loads{.torque = 1}};
  for (size_t i = 0; i < unit_loads.size(); ++i) {
    options.loads = unit_loads.at(i);
    const std::optional<Analysis> found = mechc::Analyze(member, options, faults, checkpoint);
    if (!found) return;
    for (const Peaks& peaks : found->stresses.value().materials) {
      const bool is_straps = !is_composite && peaks.material == "straps";
      double& stress = (is_straps ? section.straps : section.shell).unit_shear_stresses.at(i);
      stress = std::max(stress, peaks.shear.stress);
    }
    const auto [bonded, sliding] = found->member_torsion.value();
    section.torsional_stiffness = section.has_bonded_straps ? bonded : sliding;
    section.stiffness = found->bending;
  }
  if (is_composite) return;
  const auto [bonded, sliding] =
      StiffnessOf(member.section, member.material.modulus_mpa.value(), member.StrapModulusMpa());
  section.stiffness = section.has_bonded_straps ? bonded : sliding;
}

void TakeShape(const Request::Section& asked, const AnalysisOptions& options,
               const Checkpoint& checkpoint, CrossSection& section, Rejection& faults) {
  Extrusion extrusion = CheckExtrusion(OptionsFor(asked.profile, asked.options, faults), faults);
  std::optional<Section> shape = asked.build(faults);
  if (!shape) return;
  CheckEdgeCount(shape->shape, faults);
  TakeMaterialFrom(*shape, asked.options, extrusion, faults);
  if (faults.empty() && shape->channels.empty()) RejectStrapOptions(asked, faults);
  if (shape->report.parts > 1) {
    faults.Add(Fault("section", Reason::kSeveralBodies,
                     "has bodies that nothing joins, so they would not bend as one"));
  }
  Member member{std::move(extrusion), *std::move(shape)};
  const bool is_composite = !member.section.regions.empty();
  if (!is_composite) RequireModuli(member, faults);
  if (!faults.empty()) return;

  AnalyzeShape(member, options, checkpoint, section, faults);
  if (!faults.empty()) return;
  AddFibres(member, section);
  section.mass_g_per_mm = (member.MassG() + member.StrapMassG()) / member.length_mm;
  section.is_stock = asked.is_stock.value_or(IsMetal(member.material));
  if (!is_composite) section.member = std::move(member);
}

}  // namespace

CrossSection CrossSectionOf(const Request::Section& asked, const Checkpoint& checkpoint,
                            Rejection& rejection) {
  // The name is the caller's text, and the path goes into messages.
  std::string name(Excerpt(asked.name));
  std::ranges::replace_if(name, absl::ascii_iscntrl, ' ');
  CrossSection section{"sections." + name};
  const AnalysisOptions options{
      .loads = Loads{}, .poisson_ratio = asked.options.poisson_ratio, .straps = asked.straps};
  section.has_bonded_straps = options.HasBondedStraps();
  Rejection faults;
  if (FindByName(kStraps, asked.straps) != nullptr) {
    faults.Add(Fault(
        "straps", Reason::kBadValue,
        "says whether the straps are sliding or bonded; name a stock strap in section.strap"));
  } else {
    CheckAnalysisOptions(options, /*is_for_member=*/true, faults);
  }
  if (asked.build && asked.properties) {
    faults.Add(Fault("properties", Reason::kConflict, "excludes section; give one"));
  } else if (asked.properties) {
    TakeProperties(asked, section, faults);
  } else if (asked.build) {
    TakeShape(asked, options, checkpoint, section, faults);
  } else {
    faults.Add(Fault("section", Reason::kMissing, "is missing; give it, or properties"));
  }
  if (faults.empty() && asked.is_stock && !section.member)
    faults.Add(Fault("stock", Reason::kUnusedParameter, "is set, but this section has no pieces"));
  for (const Violation& fault : faults.violations()) rejection.Add(Within(section.path, fault));
  rejection.CountOmitted(faults.omitted_count());
  return section;
}

void CheckEdgeCount(const Shape& shape, Rejection& rejection) {
  size_t count = 0;
  shape.ForEachLoop([&](const Loop& loop) { count += loop.size(); });
  CheckCount(Scope::kRequest, "section", count, "lines and arcs", Between(0, kMostSectionEdges),
             rejection);
}

}  // namespace mechc::frame

#include "core/analysis/straps.h"

#include <algorithm>

#include "core/analysis/bending.h"
#include "core/geometry/arcs.h"

namespace mechc::analysis {
namespace {

// Returns the outline of this many straps in the middle of a channel.
Loop Bundle(const Channel& channel, const Values& values, double count) {
  return ReversedLoop(
      SharpLoop(channel.Rectangle(values[kStrapWidth], count * values[kStrapThickness])));
}

Region BondedStraps(const Member& member) {
  const Values& values = member.section.resolved.values;
  const SolidMaterial material{"straps", member.StrapModulusMpa(), member.StrapShearModulusMpa()};
  return {material, Mapped(member.section.channels, [&](const Channel& channel) {
            return Bundle(channel, values, values[kBundleCount]);
          })};
}

// Returns the loops, with a hole for each of the others.
std::vector<Loop> WithHoles(std::vector<Loop> loops, const std::vector<Loop>& others) {
  for (const Loop& other : others) loops.push_back(ReversedLoop(other));
  return loops;
}

Inertia Scaled(const Inertia& inertia, double factor) {
  return {inertia.area * factor, inertia.centroid, inertia.ixx * factor, inertia.iyy * factor,
          inertia.ixy * factor};
}

}  // namespace

TorsionalStiffness TorsionWithStraps(const Member& member, double shell_torsion,
                                     const Checkpoint& checkpoint) {
  const Section& section = member.section;
  if (section.channels.empty()) return {shell_torsion, shell_torsion};
  // In torsion the glue is the same as the shell, so the channels are left out.
  Region straps = BondedStraps(member);
  std::vector<Loop> filled = WithHoles(section.shape.bores, straps.loops);
  filled.push_back(section.shape.outline);
  const SolidMaterial shell{"shell", 1, member.ShearModulusMpa().value()};
  const Model bonded({{shell, std::move(filled)}, std::move(straps)}, std::nullopt, checkpoint);
  return {bonded.constants().torsion.value,
          shell_torsion + TorsionAtCut(section, member.StrapShearModulusMpa()).sliding};
}

Stresses BondedStresses(const Member& member, const AnalysisOptions& options,
                        const Checkpoint& checkpoint) {
  const Shape& shape = member.section.shape;
  const double shear_modulus = member.ShearModulusMpa().value();
  Region straps = BondedStraps(member);
  const std::vector<Loop> gaps = WithHoles(Mapped(shape.channels, ReversedLoop), straps.loops);
  const SolidMaterial shell{"shell", member.material.modulus_mpa.value(), shear_modulus};
  const SolidMaterial glue{"glue", 0, shear_modulus};
  Model model({{shell, LoopsOf(shape)}, std::move(straps), {glue, gaps}},
              options.poisson_ratio.value_or(0), checkpoint);
  return model.StressesUnder(options.loads.value(), options.wants_picture);
}

Stresses SlidingStresses(const Member& member, Model& shell, const AnalysisOptions& options,
                         const Checkpoint& checkpoint) {
  const Section& section = member.section;
  const Values& values = section.resolved.values;
  const Loads& loads = options.loads.value();
  const double shell_modulus = member.material.modulus_mpa.value();
  const double shell_torsion = member.ShearModulusMpa().value() * shell.constants().torsion.value;
  const double strap_torsion = TorsionAtCut(section, member.StrapShearModulusMpa()).sliding;
  const Inertia whole = StiffnessOf(section, shell_modulus, member.StrapModulusMpa()).sliding;

  // Each body takes the loads that give it the curvature and the twist of the whole.
  const auto share_of = [&](const Inertia& bending, double torsion) {
    return Loads{.shear = StressMoments(bending, StrainGradient(whole, loads.shear)),
                 .moment = -Left(StressMoments(bending, StrainGradient(whole, Left(loads.moment)))),
                 .torque = loads.torque * torsion / (shell_torsion + strap_torsion),
                 .corner_distance = loads.corner_distance};
  };
  Loads on_shell = share_of(Scaled(shell.stiffness(), shell_modulus), shell_torsion);
  on_shell.axial = loads.axial;
  Stresses stresses = shell.StressesUnder(on_shell, options.wants_picture);

  Stresses straps;
  for (const Channel& channel : section.channels) {
    Model model = UniformModel("straps", {Bundle(channel, values, 1)},
                               options.poisson_ratio.value_or(0), checkpoint);
    Stresses one = model.StressesUnder(share_of(Scaled(model.stiffness(), member.StrapModulusMpa()),
                                                strap_torsion / section.report.StrapCount()),
                                       options.wants_picture);
    // The straps of a bundle are all alike.
    const Point step = Left(channel.along) * values[kStrapThickness];
    one.Move(step * (-(values[kBundleCount] + 1) / 2));
    for (int i = 0; i < section.report.bundle_count; ++i) {
      one.Move(step);
      stresses.facets.insert(stresses.facets.end(), one.facets.begin(), one.facets.end());
    }
    straps.materials.push_back(one.Overall());
  }
  stresses.materials.push_back(straps.Overall());
  return stresses;
}

}  // namespace mechc::analysis

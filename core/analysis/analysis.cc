#include "core/analysis/analysis.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/analysis/bending.h"
#include "core/analysis/model.h"
#include "core/analysis/plastic.h"
#include "core/analysis/straps.h"
#include "core/rejection/limits.h"
#include "core/section/composite/weighting.h"

namespace mechc {
namespace {

using analysis::Model;

// Calls the function with a unit vector along each axis. Where a principal axis is x or y, the
// function is not called twice.
ByAxis AlongEachAxis(const Inertia& bending, auto figure) {
  const double angle = PrincipalAxesOf(bending).angle_deg;
  const double x = figure(Point{1, 0});
  const double y = figure(Point{0, 1});
  if (angle == 0) return {x, y, x, y};
  return {x, y, figure(Direction(angle)), figure(Left(Direction(angle)))};
}

// Returns the stiffness for bending that stretches the material in this direction.
double StiffnessToward(const Inertia& bending, Point direction) {
  return Dot(direction, analysis::StressMoments(bending, direction));
}

ByAxis ElasticModuli(const Model& model) {
  return AlongEachAxis(model.stiffness(), [&](Point axis) {
    double furthest = 0;
    for (const Region& region : model.regions()) {
      for (const Point side : {Left(axis), -Left(axis)}) {
        furthest = std::max(furthest, Dot(analysis::Furthest(region.loops, side), side));
      }
    }
    return StiffnessToward(model.stiffness(), Left(axis)) / furthest;
  });
}

Analysis::Plastic PlasticFigures(const Model& model) {
  Point centroid = model.stiffness().centroid;
  std::vector<double> offsets;
  const ByAxis moduli = AlongEachAxis(model.stiffness(), [&](Point axis) {
    const auto [moment, offset] = analysis::PlasticBendingAbout(axis, model.regions());
    offsets.push_back(offset);
    return moment;
  });
  return {moduli, centroid + Point{0 - offsets[1], offsets[0]}};
}

Analysis::Flexure FlexureFigures(const Model& model, const analysis::FlexureConstants& constants) {
  const Inertia& bending = model.stiffness();
  const Point major = Direction(PrincipalAxesOf(bending).angle_deg);
  const ByAxis shear_areas = AlongEachAxis(bending, [&](Point force) {
    const double u = Dot(major, force);
    const double v = Cross(major, force);
    return 1 / (u * u * constants.compliance[0].value + 2 * u * v * constants.cross_compliance +
                v * v * constants.compliance[1].value);
  });

  // A mesh is less symmetric than its section, so an offset too small to resolve is set to zero.
  constexpr double kShearCentreNoise = 1e-4;
  constexpr double kRounding = 1e-9;
  const double radius = std::sqrt((bending.ixx + bending.iyy) / bending.area);
  const auto zero_within = [](double noise, double mm) { return std::abs(mm) < noise ? 0 : mm; };
  const auto resolved = [&](double mm) { return zero_within(kShearCentreNoise * radius, mm); };
  const Point offset{resolved(constants.shear_centre.x), resolved(constants.shear_centre.y)};

  const Point wagner = analysis::WagnerMoments(model.regions());
  const auto monosymmetry = [&](Point compressed) {
    return 2 * resolved(Dot(offset, compressed)) -
           zero_within(kRounding * radius, Dot(wagner, compressed) / StiffnessToward(bending, compressed));
  };
  return {constants.warping.value, constants.warping.error, bending.centroid + offset, shear_areas,
          {monosymmetry({0, 1}), monosymmetry({1, 0}), monosymmetry(Left(major)), monosymmetry(major)}};
}

Analysis FiguresOf(const Model& model) {
  const auto& [torsion, flexure] = model.constants();
  Analysis found{model.stiffness(), ElasticModuli(model), torsion.value, torsion.error / torsion.value, model.cell_count()};
  if (flexure) found.flexure = FlexureFigures(model, *flexure);
  const auto can_yield = [](const Region& region) { return region.material.yield_mpa.has_value(); };
  if (std::ranges::all_of(model.regions(), can_yield)) found.plastic = PlasticFigures(model);
  return found;
}

// A composite contracts as one material would whose moduli were its means.
double MeanPoissonRatio(const std::vector<Region>& regions) {
  double stretching = 0;
  double shearing = 0;
  for (const Region& region : regions) {
    stretching += region.material.modulus_mpa * AreaOf(region);
    shearing += region.material.shear_modulus_mpa * AreaOf(region);
  }
  return std::clamp(stretching / (2 * shearing) - 1, 0.0, 0.5);
}

Model ModelOf(const Section& section, const AnalysisOptions& options, const Checkpoint& checkpoint) {
  if (!section.regions.empty()) return {section.regions, MeanPoissonRatio(section.regions), checkpoint};
  return analysis::UniformModel("shell", LoopsOf(section.shape), options.poisson_ratio.value_or(0), checkpoint);
}

// Runs the work, and turns what it throws into a violation.
std::optional<Analysis> OrRejected(const AnalysisOptions& options, Rejection& rejection, auto work) {
  if (!rejection.empty()) return std::nullopt;
  try {
    return work();
  } catch (const TooIntricate& fault) {
    rejection.Add(CannotHave(options.loads ? "loads" : "analyze", "is set", fault));
  } catch (const analysis::NothingBeyondCorners& fault) {
    rejection.Add({Scope::kRequest, "loads.corner_distance_mm", Reason::kOutOfRange,
                   fmt::format("loads.corner_distance_mm is {:g}, which leaves out all of a material; it must be less", fault.corner_distance),
                   fault.corner_distance, {}, "mm"});
  }
  return std::nullopt;
}

}  // namespace

std::optional<Analysis> Analyze(const Section& section, const AnalysisOptions& options,
                                Rejection& rejection, const Checkpoint& checkpoint) {
  CheckAnalysisOf(section, options, rejection);
  if (!options.AsksForAnalysis()) return std::nullopt;
  return OrRejected(options, rejection, [&] {
    Model model = ModelOf(section, options, checkpoint);
    Analysis found = FiguresOf(model);
    if (options.loads) found.stresses = model.StressesUnder(*options.loads, options.wants_picture);
    return found;
  });
}

std::optional<Analysis> Analyze(const Member& member, const AnalysisOptions& options,
                                Rejection& rejection, const Checkpoint& checkpoint) {
  CheckAnalysisOf(member, options, rejection);
  if (!options.AsksForAnalysis()) return std::nullopt;
  return OrRejected(options, rejection, [&] {
    Model model = ModelOf(member.section, options, checkpoint);
    Analysis found = FiguresOf(model);
    const bool is_composite = !member.section.regions.empty();
    if (const auto modulus = is_composite ? 1 : member.ShearModulusMpa()) {
      found.member_torsion = analysis::TorsionWithStraps(member, *modulus * found.torsion, checkpoint);
    }
    if (!options.loads) return found;
    found.stresses = member.section.channels.empty() ? model.StressesUnder(*options.loads, options.wants_picture)
                     : options.HasBondedStraps()     ? analysis::BondedStresses(member, options, checkpoint)
                                                     : analysis::SlidingStresses(member, model, options, checkpoint);
    return found;
  });
}

Findings FindingsOf(Analysis analysis) {
  Findings findings{analysis.bending.centroid, PrincipalAxesOf(analysis.bending).angle_deg, {}, {}};
  if (analysis.flexure) findings.shear_centre = analysis.flexure->shear_centre;
  if (std::optional<Stresses>& stresses = analysis.stresses) {
    const Peak peak = stresses->Overall().von_mises;
    findings.stress = {std::move(stresses->facets), peak.stress, peak.at,
                       std::move(stresses->sharp_corners), stresses->corner_distance};
  }
  return findings;
}

}  // namespace mechc

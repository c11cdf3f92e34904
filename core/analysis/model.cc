#include "core/analysis/model.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/analysis/bending.h"
#include "core/analysis/survey.h"
#include "core/section/composite/weighting.h"

namespace mechc::analysis {
namespace {

constexpr double kTolerance = 1e-3;          // This is a share of each constant.
constexpr double kNegligibleWarping = 1e-7;  // This is a share of J * J / area.
constexpr int kMostRounds = 100;

// The cells at a sharp corner lie within this share of the distance that is left out round it.
constexpr double kInnerRing = 0.75;

// This is the least mean thickness, which is twice the area over the perimeter. In a thinner
// section, errors of kNothingMm would show in the results.
constexpr double kLeastThicknessMm = 500 * kNothingMm;

TooIntricate TooMuchDetail(std::string_view goal) {
  return TooIntricate(
      fmt::format("has too much detail for {} elements to give its {}", kMostCells, goal));
}

std::vector<Region> Centred(std::vector<Region> regions, Point centre) {
  for (Region& region : regions) {
    for (Loop& loop : region.loops) loop = Placed(loop, [&](Point at) { return at - centre; });
  }
  return regions;
}

double MeanThickness(const std::vector<Region>& regions) {
  double area = 0;
  double perimeter = 0;
  for (const Region& region : regions) {
    area += AreaOf(region);
    for (const Loop& loop : region.loops) perimeter += Perimeter(loop);
  }
  if (2 * area < kLeastThicknessMm * perimeter) {
    throw TooIntricate(fmt::format("is on average under {:g} mm thick", kLeastThicknessMm));
  }
  return 2 * area / perimeter;
}

bool IsWithinTolerance(const Estimate& estimate, double negligible = 0) {
  return estimate.error < kTolerance * (estimate.value + negligible);
}

// The warping constant is left out, since it may be next to nothing and its error is reported.
bool CanBeReported(const Constants& constants) {
  const auto is_good = [](const Estimate& estimate) { return IsWithinTolerance(estimate); };
  return is_good(constants.torsion) &&
         (!constants.flexure || std::ranges::all_of(constants.flexure->compliance, is_good));
}

// Marks the worst cells with their shares of the error, until the rest have little of it.
void MarkWorst(const Estimate& estimate, std::vector<double>& marks) {
  const std::vector<double>& errors = estimate.cell_errors;
  double left = estimate.error - std::max(estimate.error / 50, kTolerance / 4 * estimate.value);
  for (const size_t cell : WorstFirst(errors, 0)) {
    marks[cell] = std::max(marks[cell], errors[cell] / estimate.error);
    left -= errors[cell];
    if (left <= 0) break;
  }
}

// Returns the cells that keep any constant from its tolerance, the worst first.
std::vector<size_t> CellsToRefine(const Constants& constants, double negligible_warping) {
  std::vector<double> marks(constants.torsion.cell_errors.size());
  const auto consider = [&](const Estimate& estimate, double negligible = 0) {
    if (!IsWithinTolerance(estimate, negligible)) MarkWorst(estimate, marks);
  };
  consider(constants.torsion);
  if (constants.flexure) {
    consider(constants.flexure->warping, negligible_warping);
    for (const Estimate& compliance : constants.flexure->compliance) consider(compliance);
  }
  return WorstFirst(marks, 0);
}

// Normal stress is a plane, so its extremes are found on the exact outline.
Peaks NormalPeaks(const Region& region, const Strain& strain) {
  const Point uphill = strain.gradient == Point{} ? Point{1, 0} : strain.gradient;
  const auto peak_toward = [&](Point direction) {
    const Point at = Furthest(region.loops, direction);
    return Peak{region.material.modulus_mpa * strain.At(at), at};
  };
  Peaks peaks{.material = region.material.name,
              .highest = peak_toward(uphill),
              .lowest = peak_toward(-uphill)};
  peaks.von_mises = {std::abs(peaks.Normal().stress), peaks.Normal().at};
  peaks.shear.at = peaks.Normal().at;
  return peaks;
}

std::vector<Peaks> PeaksOf(const std::vector<Region>& regions, const Strain& strain,
                           const Survey& survey, double corner_distance) {
  std::vector<Peaks> materials;
  for (int region = 0; region < std::ssize(regions); ++region) {
    if (regions[region].material.modulus_mpa == 0) continue;
    Peaks& peaks = materials.emplace_back(NormalPeaks(regions[region], strain));
    if (!survey.FindPeaks(region, peaks)) throw NothingBeyondCorners(corner_distance);
  }
  return materials;
}

double RoundedDownToTwoDigits(double value) {
  const double scale = std::pow(10, 1 - std::floor(std::log10(value)));
  const double digits = std::floor(value * scale * (1 + kToleranceMm));
  return scale > 1 ? digits / scale : digits * std::round(1 / scale);
}

}  // namespace

Model::Model(std::vector<Region> regions, std::optional<double> poisson_ratio,
             const Checkpoint& checkpoint)
    : checkpoint_(checkpoint),
      stiffness_(ElasticInertiaOf(regions)),
      regions_(Centred(std::move(regions), stiffness_.centroid)),
      poisson_ratio_(poisson_ratio.value_or(0)),
      mean_thickness_(MeanThickness(regions_)),
      mesher_(regions_, mean_thickness_) {
  Converge(poisson_ratio ? std::optional(Flexure{PrincipalAxesOf(stiffness_), poisson_ratio_})
                         : std::nullopt);
}

Model::~Model() = default;

bool Model::Remesh() {
  solver_.reset();
  try {
    mesh_ = mesher_.Build(checkpoint_).value_or(Mesh{});
  } catch (TooIntricate& fault) {
    if (fault.place) fault.place = *fault.place + stiffness_.centroid;
    throw;
  }
  return !mesh_.cells.empty();
}

const ShearSolver& Model::Solver() {
  if (!solver_) solver_ = std::make_unique<ShearSolver>(mesh_, regions_, checkpoint_);
  return *solver_;
}

void Model::Converge(const std::optional<Flexure>& flexure) {
  const double modulus = std::ranges::max(Mapped(regions_, [](const Region& region) {
    return region.material.modulus_mpa / region.material.shear_modulus_mpa;
  }));
  for (int round = 0; round < kMostRounds && Remesh(); ++round) {
    const Constants found = ConstantsOf(Solver(), flexure);
    if (!std::isfinite(found.torsion.error)) break;
    // The meshes are not nested, so a finer one may do worse.
    if (CanBeReported(found)) constants_ = found;
    // A round tube has almost no warping constant, so a small absolute error is allowed too.
    const double torsion = modulus * found.torsion.value;
    auto cells = CellsToRefine(found, kNegligibleWarping * torsion * torsion / stiffness_.area);
    if (cells.empty()) break;
    // Near the limit, the last of the room goes to the worst cells.
    const size_t room = (kMostCells - mesh_.cells.size()) / 3;
    if (room < kMostCells / 100) break;
    cells.resize(std::min(cells.size(), room));
    mesher_.Refine(mesh_, cells);
  }
  if (cell_count() == 0) throw TooMuchDetail("torsion constant and shear areas within 0.1%");
}

double Model::DefaultCornerDistance() const {
  constexpr double kShareOfClearance = 0.4;
  constexpr double kLeastShareOfThickness = 0.025;
  double clearance = mean_thickness_;
  for (const SharpCorner& corner : mesher_.corners())
    clearance = std::min(clearance, corner.clearance);
  return RoundedDownToTwoDigits(kShareOfClearance *
                                std::max(clearance, kLeastShareOfThickness * mean_thickness_));
}

Stresses Model::StressesUnder(const Loads& loads, bool wants_facets) {
  const Strain strain{loads.axial / stiffness_.area,
                      StrainGradient(stiffness_, Left(loads.moment))};
  const Point rate = StrainGradient(stiffness_, loads.shear);
  const Prestrain prestrain{loads.torque / constants_.torsion.value, rate * poisson_ratio_};

  Stresses stresses{{}};
  if (loads.CausesShearStress() && !mesher_.corners().empty()) {
    stresses.corner_distance = loads.corner_distance.value_or(DefaultCornerDistance());
    stresses.sharp_corners = Mapped(
        mesher_.corners(), [&](const SharpCorner& corner) { return mesher_.PlaceOf(corner); });
    if (mesher_.GradeTo(kInnerRing * stresses.corner_distance)) Remesh();
  }

  for (int round = 0; round < kMostRounds && !mesh_.cells.empty(); ++round) {
    ShearFlow flow = Solver().Solve(prestrain, Solver().FlexureSources(rate));
    if (!std::isfinite(flow.displacement[0].sum() + flow.stress_function[0].sum())) break;
    const StressField field(Solver(), std::move(flow), strain, stresses.sharp_corners,
                            stresses.corner_distance);
    const Survey survey(field);
    const std::vector<size_t> doubtful = survey.CellsToRefine();
    if (doubtful.empty()) {
      stresses.materials = PeaksOf(regions_, strain, survey, stresses.corner_distance);
      if (wants_facets) stresses.facets = field.Facets();
      stresses.Move(stiffness_.centroid);
      return stresses;
    }
    mesher_.Refine(mesh_, doubtful);
    // A second pass over the new cells usually spares a solve.
    if (!Remesh()) break;
    mesher_.Refine(mesh_, mesher_.NewCells(mesh_));
    Remesh();
  }
  throw TooMuchDetail("stresses within 1%");
}

Model UniformModel(std::string name, std::vector<Loop> loops, double poisson_ratio,
                   const Checkpoint& checkpoint) {
  // The ratio is scaled by G / E, which the moduli of 1 leave out.
  return {{Region{{std::move(name), 1, 1, {}, 1}, std::move(loops)}},
          poisson_ratio / (2 * (1 + poisson_ratio)),
          checkpoint};
}

}  // namespace mechc::analysis

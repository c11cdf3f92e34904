#include "core/analysis/analysis.h"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "core/analysis/mesher.h"
#include "core/analysis/plastic.h"

namespace mechc {
namespace {

using analysis::Torsion;

constexpr double kTorsionError = 1e-3;
// This is tighter than kTorsionError, because the warping error is only an estimate.
constexpr double kWarpingError = 5e-4;
constexpr double kNegligibleWarping = 1e-7;  // This is a share of J * J / area.
constexpr double kShearCentreNoise = 1e-4;   // This is a share of the polar radius of gyration.
constexpr double kShareToRefine = 0.9;

// Beyond these limits, the matrix factors would take hundreds of megabytes, and seconds would pass
// between checkpoints.
constexpr size_t kMostElements = 200000;
constexpr size_t kMostRounds = 100;

// This is the least mean thickness, which is twice the area over the perimeter. In a thinner
// section, errors of kNothingMm would show in the results.
constexpr double kLeastThicknessMm = 500 * kNothingMm;

std::vector<Loop> AboutCentroid(const Section& section) {
  const auto centred = [&](Point point) { return point - section.report.shell.centroid; };
  return Mapped(LoopsOf(section.shape), [&](const Loop& loop) { return Placed(loop, centred); });
}

// Returns the fewest elements that hold kShareToRefine of the error, the worst first.
std::vector<size_t> Worst(const std::vector<double>& errors) {
  std::vector<size_t> order(errors.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {},
                    [&](size_t element) { return std::pair(-errors[element], element); });
  double left = kShareToRefine * std::reduce(errors.begin(), errors.end());
  size_t count = 0;
  while (count < order.size() && (left > 0 || count == 0)) left -= errors[order[count++]];
  order.resize(count);
  return order;
}

// Estimates the error of the warping constant, which falls in step with that of the torsion
// constant. Their ratio is taken from two clearly coarser rounds, since one may agree by chance.
double WarpingError(const std::vector<Torsion>& rounds) {
  const Torsion& last = rounds.back();
  double error = last.warping_constant * last.relative_error;
  int compared = 0;
  for (auto before = rounds.rbegin(); before != rounds.rend() && compared < 2; ++before) {
    const double times_coarser = before->relative_error / last.relative_error;
    if (!(times_coarser >= 2)) continue;
    ++compared;
    const double change = std::abs(last.warping_constant - before->warping_constant);
    error = std::max(error, change / (times_coarser - 1));
  }
  return error;
}

bool HasConverged(const std::vector<Torsion>& rounds, double area) {
  constexpr double kRounding = 1e-9;
  const Torsion& last = rounds.back();
  if (last.relative_error < kRounding) return true;
  // A round tube has almost no warping constant, so a small absolute error is allowed too.
  const double negligible = kNegligibleWarping * last.constant * last.constant / area;
  return last.relative_error < std::min(kTorsionError, rounds.front().relative_error / 2) &&
         WarpingError(rounds) < kWarpingError * (last.warping_constant + negligible);
}

// A mesh is less symmetric than its section, so an offset too small to resolve is set to zero.
Point ShearCentre(Point offset, const Inertia& shell) {
  const double noise = kShearCentreNoise * std::sqrt((shell.ixx + shell.iyy) / shell.area);
  const auto resolved = [noise](double mm) { return std::abs(mm) < noise ? 0 : mm; };
  return shell.centroid + Point{resolved(offset.x), resolved(offset.y)};
}

}  // namespace

Analysis Analyze(const Section& section, const Checkpoint& checkpoint) {
  if (2 * section.report.shell.area < kLeastThicknessMm * section.report.perimeter) {
    throw TooIntricate(fmt::format("is on average under {:g} mm thick", kLeastThicknessMm));
  }
  const std::vector<Loop> loops = AboutCentroid(section);
  analysis::Mesher mesher(loops, kMostElements);
  std::vector<Torsion> rounds;
  while (const std::optional<analysis::Elements> mesh = mesher.Mesh(checkpoint)) {
    std::vector<double> errors;
    const Torsion torsion = SolveTorsion(*mesh, errors, checkpoint);
    if (!std::isfinite(torsion.relative_error)) break;
    rounds.push_back(torsion);
    if (rounds.size() == kMostRounds || HasConverged(rounds, section.report.shell.area)) break;
    mesher.Refine(*mesh, Worst(errors));
  }
  // The meshes are not nested, so a finer one may do worse.
  while (!rounds.empty() && rounds.back().relative_error >= kTorsionError) rounds.pop_back();
  if (rounds.empty()) {
    throw TooIntricate(
        fmt::format("has too much detail for {} elements to give its torsion constant within 0.1%",
                    kMostElements));
  }
  Torsion torsion = rounds.back();
  torsion.shear_centre = ShearCentre(torsion.shear_centre, section.report.shell);
  return {torsion, WarpingError(rounds), analysis::PlasticModuli(loops)};
}

}  // namespace mechc

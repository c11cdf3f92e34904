#include "core/analysis/survey.h"

#include <algorithm>
#include <map>
#include <ranges>

namespace mechc::analysis {
namespace {

// The two solutions may each differ from their mean by this share of a material's greatest stress.
constexpr double kStressDoubt = 0.004;

// Points a little inside the distance from a corner show what lies between the lattice's points.
constexpr double kMargin = 0.9;

// Between points a sixth of a cell apart, a parabola rises by under this share of its range.
constexpr double kRiseBetweenPoints = 0.03;

// Returns the share of its stress by which a cell's arcs may make both solutions wrong alike. Both
// follow the same cubic in place of an arc. And a small arc concentrates stress as a crack might,
// unseen by a cell that is much longer than it.
double DoubtOfArcs(const Mesh& mesh, const Cell& cell) {
  const std::array sides{mesh.Side(cell, 0), mesh.Side(cell, 1), mesh.Side(cell, 2)};
  const double longest = std::ranges::max(sides, {}, &Edge::PathLength).PathLength();
  double doubt = 0;
  for (int side = 0; side < 3; ++side) {
    const Edge& edge = sides[side];
    doubt = std::max(doubt, std::abs(edge.sweep * edge.sweep * edge.sweep) / 100);
    if (edge.sweep < 0 || (edge.sweep > 0 && cell.neighbours[side] != kNone)) {
      const double reach = 2.5 * std::max(edge.PathLength(), edge.radius / 2);
      doubt = std::max(doubt, std::sqrt(longest / reach) - 1);
    }
  }
  return doubt;
}

}  // namespace

Survey::Survey(const StressField& field)
    : field_(field), solver_(field.solver()), cells_(solver_.size()) {
  for (size_t cell = 0; cell < cells_.size(); ++cell) {
    if (!field.IsGlue(cell)) Read(cell);
  }
}

Survey::Lattice Survey::LatticeOf(size_t cell) const {
  const Samples<kLatticePoints> samples = field_.OnLattice(cell);
  const auto stresses = field_.Shear(cell, samples);
  Lattice lattice{samples.at, field_.Remoteness(cell, samples.at), stresses.Mean().Sizes(),
                  stresses.Gap().Sizes() / 2, 0};
  const auto counts = lattice.remoteness >= kMargin * kMargin;
  lattice.shear = counts.select(lattice.shear, 0);
  lattice.doubt = counts.select(lattice.doubt, 0);
  lattice.arc_doubt =
      lattice.shear.maxCoeff() * DoubtOfArcs(solver_.mesh(), solver_.mesh().cells[cell]);
  // The two solutions may agree at a point by chance.
  lattice.doubt = lattice.doubt.max(lattice.doubt.maxCoeff() / 5) + lattice.arc_doubt;
  return lattice;
}

void Survey::Read(size_t cell) {
  const Lattice lattice = LatticeOf(cell);
  const auto counts = (lattice.remoteness >= kMargin * kMargin).eval();
  if (!counts.any()) return;
  Surveyed& surveyed = cells_[cell];
  surveyed.shear_doubt = lattice.doubt.maxCoeff();
  surveyed.arc_doubt = lattice.arc_doubt;
  // Where some points are left out, stress may rise all the way to the next of them.
  const double rise = counts.all() ? kRiseBetweenPoints : 1.0 / kLatticeSteps;
  for (const Measure measure : {kShear, kVonMises}) {
    const Scalars<kLatticePoints> values =
        field_.Measured(measure, cell, lattice.at, lattice.shear);
    const double highest = counts.select(values, 0).maxCoeff();
    const double slack = rise * (highest - counts.select(values, highest).minCoeff());
    surveyed.readings[measure] = {(lattice.remoteness >= 1).select(values, -1).maxCoeff(),
                                  highest + slack, slack};
  }
}

// Returns the greatest doubt at those points of a cell where the stress might reach the peak.
double Survey::DoubtNear(double peak, Measure measure, size_t cell) const {
  // A large doubt means that the cell is too coarse even to tell how wrong it is.
  const Reading& reading = cells_[cell].readings[measure];
  const double most = cells_[cell].shear_doubt * (measure == kShear ? 1 : std::numbers::sqrt3);
  const double widening = 1 + 20 * most / reading.ceiling;
  if (!(most > kStressDoubt * peak && reading.ceiling + widening * most > peak)) return 0;

  const Lattice lattice = LatticeOf(cell);
  const Scalars<kLatticePoints> values = field_.Measured(measure, cell, lattice.at, lattice.shear);
  const Scalars<kLatticePoints> doubts =
      field_.Measured<kLatticePoints>(measure, cell, lattice.at, lattice.shear + lattice.doubt) -
      values;
  const auto might_peak =
      lattice.remoteness >= kMargin * kMargin && values + reading.slack + widening * doubts > peak;
  return might_peak.select(doubts, 0).maxCoeff();
}

std::vector<Survey::Doubt> Survey::Doubts() const {
  std::map<int, std::array<double, 2>> greatest;
  for (size_t cell = 0; cell < cells_.size(); ++cell) {
    std::array<double, 2>& own = greatest[solver_.mesh().cells[cell].region];
    for (const Measure measure : {kShear, kVonMises}) {
      own[measure] = std::max(own[measure], cells_[cell].readings[measure].greatest);
    }
  }
  std::vector<Doubt> doubts;
  for (size_t cell = 0; cell < cells_.size(); ++cell) {
    double excess = 0;
    for (const Measure measure : {kShear, kVonMises}) {
      const double peak = greatest[solver_.mesh().cells[cell].region][measure];
      if (peak > 0)
        excess = std::max(excess, DoubtNear(peak, measure, cell) / (kStressDoubt * peak));
    }
    if (excess > 1) doubts.push_back({cell, excess});
  }
  std::ranges::sort(doubts, {}, [](Doubt doubt) { return std::pair(-doubt.excess, doubt.cell); });
  return doubts;
}

// A gap that is even over a cell comes from elsewhere. What varies is the cell's own error.
double Survey::OwnError(size_t cell) const {
  const Element& element = solver_.element(cell);
  const auto gap = field_.Shear(cell, element).Gap();
  const double area = element.weights.sum();
  const Point mean = Point{element.Integral(gap.x), element.Integral(gap.y)} / area;
  return std::sqrt(element.Integral((gap.x - mean.x).square() + (gap.y - mean.y).square()) / area) /
         2;
}

// A cell's error disturbs the others, less with their distance, and more if they are stiffer.
std::vector<size_t> Survey::CellsToRefine() const {
  constexpr size_t kMostTargets = 32;
  constexpr double kOwnShare = 0.1;  // A doubtful cell that causes less than this is left alone.
  const std::vector<Doubt> doubts = Doubts();
  if (doubts.empty()) return {};
  std::vector<double> errors(cells_.size());
  std::vector<double> blame(cells_.size());
  for (size_t cell = 0; cell < cells_.size(); ++cell) {
    errors[cell] = OwnError(cell);
    const double size = std::sqrt(solver_.element(cell).weights.sum());
    for (const auto [target, excess] : doubts | std::views::take(kMostTargets)) {
      const double nearness =
          size / (size + std::sqrt(SquaredDistance(field_.box(cell), field_.box(target))));
      const double contrast = std::max(1.0, solver_.material(target).shear_modulus_mpa /
                                                solver_.material(cell).shear_modulus_mpa);
      const double disturbance = errors[cell] * contrast * nearness * std::sqrt(nearness);
      blame[cell] = std::max(blame[cell], excess * disturbance / cells_[target].shear_doubt);
    }
  }
  const double enough = std::min(1.0, std::ranges::max(blame) / 2);
  for (const auto [cell, excess] : doubts) {
    if (errors[cell] + cells_[cell].arc_doubt > kOwnShare * cells_[cell].shear_doubt) {
      blame[cell] = std::max(blame[cell], excess);
    }
  }
  return WorstFirst(blame, enough);
}

bool Survey::FindPeaks(int region, Peaks& peaks) const {
  constexpr double kLeastGain = 1 + 1e-3;
  for (const Measure measure : {kShear, kVonMises}) {
    std::vector<std::pair<double, size_t>> ranked;
    for (size_t cell = 0; cell < cells_.size(); ++cell) {
      const Reading& reading = cells_[cell].readings[measure];
      if (solver_.mesh().cells[cell].region == region && reading.greatest >= 0) {
        ranked.emplace_back(-reading.greatest, cell);
      }
    }
    if (ranked.empty()) return false;
    std::ranges::sort(ranked);
    Peak& peak = measure == kShear ? peaks.shear : peaks.von_mises;
    for (const auto& [rank, cell] : ranked) {
      if (cells_[cell].readings[measure].ceiling <= kLeastGain * peak.stress) continue;
      if (const Peak found = field_.PeakIn(cell, measure); found.stress > peak.stress) peak = found;
    }
  }
  return true;
}

}  // namespace mechc::analysis

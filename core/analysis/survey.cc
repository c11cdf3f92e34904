#include "core/analysis/survey.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "core/geometry/distance.h"
#include "core/geometry/edge_tree.h"

namespace mechc::analysis {
namespace {

// The two solutions may each differ from their mean by this share of a material's greatest stress.
constexpr double kStressDoubt = 0.004;

// Points a little inside the distance from a corner show what lies between the lattice's points.
constexpr double kMargin = 0.9;

// A cell that bulges past its nodes may reach a corner within this many times that distance.
constexpr double kReach = 1.5;

// Between points a sixth of a cell apart, a parabola rises by under this share of its range.
constexpr double kRiseBetweenPoints = 0.03;

template <int kCount>
Scalars<kCount> Sizes(const Vectors<kCount>& vectors) {
  return vectors.Dot(vectors).sqrt();
}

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

Box BoxAround(const Nodes& nodes) {
  return {{nodes.x.minCoeff(), nodes.y.minCoeff()}, {nodes.x.maxCoeff(), nodes.y.maxCoeff()}};
}

}  // namespace

Survey::Survey(const ShearSolver& solver, const ShearFlow& flow, Strain strain,
               const std::vector<Point>& corners, double corner_distance)
    : solver_(solver),
      flow_(flow),
      strain_(strain),
      corners_(corners),
      corner_distance_(corner_distance),
      cells_(solver.size()) {
  for (size_t cell = 0; cell < solver.size(); ++cell)
    cells_[cell].box = BoxAround(solver.nodes(cell));
  if (!corners.empty()) {
    const Loop specks = Mapped(corners, Speck);
    const EdgeTree tree({&specks, 1});
    for (size_t cell = 0; cell < solver.size(); ++cell) {
      const Box& box = cells_[cell].box;
      const double reach = Length(box.Size()) / 2 + kReach * corner_distance;
      tree.ForEachNear({box.Centre(), box.Centre()}, reach, [&](const EdgeTree::Item& item) {
        const Point at = corners[item.index];
        if (std::sqrt(SquaredDistance(box, {at, at})) < kReach * corner_distance) {
          cells_[cell].corners.push_back(item.index);
        }
      });
    }
  }
  for (size_t cell = 0; cell < solver.size(); ++cell) {
    if (solver.material(cell).modulus_mpa > 0) Read(cell);
  }
}

const std::array<Point, Survey::kLatticePoints>& Survey::Lattice() {
  static const auto lattice = [] {
    std::array<Point, kLatticePoints> points;
    auto* next = points.begin();
    for (int v = 0; v <= kSteps; ++v) {
      for (int u = 0; u + v <= kSteps; ++u) *next++ = {1.0 * u / kSteps, 1.0 * v / kSteps};
    }
    return points;
  }();
  return lattice;
}

Samples<Survey::kLatticePoints> Survey::OnLattice(size_t cell) const {
  static const Basis<kLatticePoints> basis(Lattice());
  return {basis, solver_.nodes(cell)};
}

template <int kCount>
Scalars<kCount> Survey::Measured(Measure measure, size_t cell, const Vectors<kCount>& points,
                                 const Scalars<kCount>& shear) const {
  if (measure == kShear) return shear;
  const Scalars<kCount> normal =
      solver_.material(cell).modulus_mpa *
      (strain_.at_origin + strain_.gradient.x * points.x + strain_.gradient.y * points.y);
  return (normal.square() + 3 * shear.square()).sqrt();
}

template <int kCount>
Scalars<kCount> Survey::SquaredCornerDistance(size_t cell, const Vectors<kCount>& points) const {
  Scalars<kCount> least = Scalars<kCount>::Constant(kNoDistance);
  for (const size_t corner : cells_[cell].corners) {
    least = least.min((points.x - corners_[corner].x).square() +
                      (points.y - corners_[corner].y).square());
  }
  return least / (corner_distance_ * corner_distance_);
}

void Survey::Read(size_t cell) {
  const Samples<kLatticePoints> samples = OnLattice(cell);
  const Scalars<kLatticePoints> apart = SquaredCornerDistance(cell, samples.at);
  const auto counts = (apart >= kMargin * kMargin).eval();
  if (!counts.any()) return;
  const auto stresses = flow_.At(cell, samples, solver_.material(cell).shear_modulus_mpa);
  const Scalars<kLatticePoints> shear = Sizes(stresses.Mean());

  Surveyed& surveyed = cells_[cell];
  surveyed.arc_doubt =
      counts.select(shear, 0).maxCoeff() * DoubtOfArcs(solver_.mesh(), solver_.mesh().cells[cell]);
  surveyed.shear_doubt =
      counts.select(Sizes(stresses.Gap()), 0).maxCoeff() / 2 + surveyed.arc_doubt;

  // Where some points are left out, stress may rise all the way to the next of them.
  const double rise = counts.all() ? kRiseBetweenPoints : 1.0 / kSteps;
  for (const Measure measure : {kShear, kVonMises}) {
    const Scalars<kLatticePoints> values = Measured(measure, cell, samples.at, shear);
    const Scalars<kLatticePoints> raised =
        Measured<kLatticePoints>(measure, cell, samples.at, shear + surveyed.shear_doubt);
    const double highest = counts.select(values, 0).maxCoeff();
    Reading& reading = surveyed.readings[measure];
    reading.greatest = (apart >= 1).select(values, -1).maxCoeff();
    reading.ceiling = highest + rise * (highest - values.minCoeff());
    reading.doubt = counts.select(raised - values, 0).maxCoeff();
  }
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
    double worst = 0;
    for (const Measure measure : {kShear, kVonMises}) {
      const Reading& reading = cells_[cell].readings[measure];
      const double peak = greatest[solver_.mesh().cells[cell].region][measure];
      // A large doubt means that the cell is too coarse even to tell how wrong it is.
      const double margin = reading.doubt * (1 + 20 * reading.doubt / reading.ceiling);
      if (peak > 0 && reading.ceiling + margin > peak)
        worst = std::max(worst, reading.doubt / peak);
    }
    if (worst > kStressDoubt) doubts.push_back({cell, worst / kStressDoubt});
  }
  std::ranges::stable_sort(doubts, std::greater{}, &Doubt::excess);
  return doubts;
}

// A gap that is even over a cell comes from elsewhere. What varies is the cell's own error.
double Survey::OwnError(size_t cell) const {
  const Element& element = solver_.element(cell);
  const auto gap = flow_.At(cell, element, solver_.material(cell).shear_modulus_mpa).Gap();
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
          size / (size + std::sqrt(SquaredDistance(cells_[cell].box, cells_[target].box)));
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
  std::vector<size_t> cells;
  for (size_t cell = 0; cell < blame.size(); ++cell) {
    if (blame[cell] >= enough) cells.push_back(cell);
  }
  std::ranges::stable_sort(cells, std::greater{}, [&](size_t cell) { return blame[cell]; });
  return cells;
}

// Returns these points of the unit triangle, each moved straight away from any corner that it is
// too near, but not out of the triangle.
template <size_t kCount>
std::array<Point, kCount> Survey::MovedClear(size_t cell, std::array<Point, kCount> points) const {
  if (!cells_[cell].corners.empty()) {
    const Basis<kCount> basis(points);
    const Samples samples(basis, solver_.nodes(cell));
    for (int i = 0; i < std::ssize(points); ++i) {
      const auto is_near = [&](size_t corner) {
        return Length(samples.at[i] - corners_[corner]) < corner_distance_;
      };
      const auto corner = std::ranges::find_if(cells_[cell].corners, is_near);
      if (corner == cells_[cell].corners.end()) continue;
      const Point away = samples.at[i] - corners_[*corner];
      const Point move = away * (1.001 * corner_distance_ / std::max(Length(away), kNothingMm) - 1);
      points[i] = points[i] + Point{Dot(samples.u[i], move), Dot(samples.v[i], move)};
    }
  }
  for (Point& point : points) {
    point = {std::max(point.x, 0.0), std::max(point.y, 0.0)};
    point = point / std::max(point.x + point.y, 1.0);
  }
  return points;
}

// Climbs from the cell's best point of the lattice, by ever shorter steps along its lines.
Peak Survey::Climb(Measure measure, size_t cell) const {
  constexpr std::array<Point, 6> kWays{{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}};
  constexpr double kShortestStep = 1e-3;
  Peak peak;
  Point here;
  const auto go_to_best = [&]<size_t kCount>(const std::array<Point, kCount>& wanted) {
    const std::array<Point, kCount> points = MovedClear(cell, wanted);
    const Basis<kCount> basis(points);
    const Samples samples(basis, solver_.nodes(cell));
    const auto stresses = flow_.At(cell, samples, solver_.material(cell).shear_modulus_mpa);
    const auto values = Measured(measure, cell, samples.at, Sizes(stresses.Mean()));
    int best = 0;
    const double value =
        (SquaredCornerDistance(cell, samples.at) >= 1).select(values, -1).maxCoeff(&best);
    if (!(value > peak.stress * (1 + 1e-5))) return false;
    peak = {value, samples.at[best]};
    here = points[best];
    return true;
  };
  go_to_best(Lattice());
  for (double step = 0.5 / kSteps; step > kShortestStep;) {
    std::array<Point, kWays.size()> tries;
    std::ranges::transform(kWays, tries.begin(), [&](Point way) { return here + way * step; });
    if (!go_to_best(tries)) step /= 2;
  }
  return peak;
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
      if (const Peak found = Climb(measure, cell); found.stress > peak.stress) peak = found;
    }
  }
  return true;
}

std::vector<StressMap::Facet> Survey::Facets() const {
  constexpr double kFacetsAcross = 150;
  Box whole;
  for (const Surveyed& cell : cells_) whole.Include(cell.box);
  const double fine = Length(whole.Size()) / kFacetsAcross;

  std::vector<StressMap::Facet> facets;
  for (size_t cell = 0; cell < cells_.size(); ++cell) {
    if (solver_.material(cell).modulus_mpa == 0) continue;
    const Samples<kLatticePoints> samples = OnLattice(cell);
    const auto stresses = flow_.At(cell, samples, solver_.material(cell).shear_modulus_mpa);
    const auto values = Measured(kVonMises, cell, samples.at, Sizes(stresses.Mean()));
    const auto add = [&](std::array<std::array<int, 2>, 3> corners) {
      StressMap::Facet& facet = facets.emplace_back();
      for (int i = 0; i < 3; ++i) {
        const auto [u, v] = corners[i];
        const int point = u + v * (2 * kSteps + 3 - v) / 2;
        facet.corners[i] = samples.at[point];
        facet.stresses[i] = values[point];
      }
    };
    const double size = Length(cells_[cell].box.Size());
    const int stride = size < fine ? kSteps : size < 3 * fine ? 2 : 1;
    for (int v = 0; v < kSteps; v += stride) {
      for (int u = 0; u + v < kSteps; u += stride) {
        add({{{u, v}, {u + stride, v}, {u, v + stride}}});
        if (u + v + stride < kSteps)
          add({{{u + stride, v}, {u + stride, v + stride}, {u, v + stride}}});
      }
    }
  }
  return facets;
}

}  // namespace mechc::analysis

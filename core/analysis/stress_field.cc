#include "core/analysis/stress_field.h"

#include <algorithm>

#include "core/geometry/edge_tree.h"

namespace mechc::analysis {
namespace {

const std::array<Point, kLatticePoints>& Lattice() {
  static const auto lattice = [] {
    std::array<Point, kLatticePoints> points;
    auto* next = points.begin();
    for (int v = 0; v <= kLatticeSteps; ++v) {
      for (int u = 0; u + v <= kLatticeSteps; ++u)
        *next++ = Point{1.0 * u, 1.0 * v} / kLatticeSteps;
    }
    return points;
  }();
  return lattice;
}

}  // namespace

StressField::StressField(const ShearSolver& solver, ShearFlow flow, Strain strain,
                         const std::vector<Point>& corners, double corner_distance)
    : solver_(solver),
      flow_(std::move(flow)),
      strain_(strain),
      corner_distance_(corner_distance),
      corners_near_(solver.size()) {
  for (size_t cell = 0; cell < solver.size(); ++cell) {
    const Vectors<kNodes>& nodes = solver.nodes(cell);
    const auto& [x, y] = nodes;
    boxes_.push_back({{x.minCoeff(), y.minCoeff()}, {x.maxCoeff(), y.maxCoeff()}});
  }
  if (corners.empty()) return;
  const double margin = 1.5 * corner_distance;  // A curved cell bulges past its nodes.
  const Loop specks = Mapped(corners, Speck);
  const EdgeTree tree({&specks, 1});
  for (size_t cell = 0; cell < solver.size(); ++cell) {
    const Box& box = boxes_[cell];
    const double reach = Length(box.Size()) / 2 + margin;
    tree.ForEachNear({box.Centre(), box.Centre()}, reach, [&](const EdgeTree::Item& item) {
      const Point at = corners[item.index];
      if (SquaredDistance(box, {at, at}) < margin * margin) corners_near_[cell].push_back(at);
    });
  }
}

Samples<kLatticePoints> StressField::OnLattice(size_t cell) const {
  static const Basis<kLatticePoints> basis(Lattice());
  return {basis, solver_.nodes(cell)};
}

// Returns these points of the unit triangle, each moved straight away from any corner that it is
// too near, but not out of the triangle.
template <size_t kCount>
std::array<Point, kCount> StressField::MovedClear(size_t cell,
                                                  std::array<Point, kCount> points) const {
  if (!corners_near_[cell].empty()) {
    const Basis<kCount> basis(points);
    const Samples samples(basis, solver_.nodes(cell));
    for (int i = 0; i < std::ssize(points); ++i) {
      const auto is_near = [&](Point corner) {
        return Length(samples.at[i] - corner) < corner_distance_;
      };
      const auto corner = std::ranges::find_if(corners_near_[cell], is_near);
      if (corner == corners_near_[cell].end()) continue;
      const Point away = samples.at[i] - *corner;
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
Peak StressField::PeakIn(size_t cell, Measure measure) const {
  constexpr std::array<Point, 6> kWays{{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}};
  constexpr double kShortestStep = 1e-3;
  Peak peak;
  Point here;
  const auto go_to_best = [&]<size_t kCount>(const std::array<Point, kCount>& wanted) {
    const std::array<Point, kCount> points = MovedClear(cell, wanted);
    const Basis<kCount> basis(points);
    const Samples samples(basis, solver_.nodes(cell));
    const auto stresses = Shear(cell, samples);
    const auto values = Measured(measure, cell, samples.at, stresses.Mean().Sizes());
    int best = 0;
    const double value = (Remoteness(cell, samples.at) >= 1).select(values, -1).maxCoeff(&best);
    if (!(value > peak.stress * (1 + 1e-5))) return false;
    peak = {value, samples.at[best]};
    here = points[best];
    return true;
  };
  go_to_best(Lattice());
  for (double step = 0.5 / kLatticeSteps; step > kShortestStep;) {
    std::array<Point, kWays.size()> tries;
    std::ranges::transform(kWays, tries.begin(), [&](Point way) { return here + way * step; });
    if (!go_to_best(tries)) step /= 2;
  }
  return peak;
}

std::vector<StressMap::Facet> StressField::Facets() const {
  constexpr double kFacetsAcross = 150;
  Box whole;
  for (const Box& box : boxes_) whole.Include(box);
  const double fine = Length(whole.Size()) / kFacetsAcross;

  std::vector<StressMap::Facet> facets;
  for (size_t cell = 0; cell < boxes_.size(); ++cell) {
    if (IsGlue(cell)) continue;
    const Samples<kLatticePoints> samples = OnLattice(cell);
    const auto stresses = Shear(cell, samples);
    const auto values = Measured(kVonMises, cell, samples.at, stresses.Mean().Sizes());
    const auto add = [&](std::array<std::array<int, 2>, 3> corners) {
      StressMap::Facet& facet = facets.emplace_back();
      for (int i = 0; i < 3; ++i) {
        const auto [u, v] = corners[i];
        const int point = u + v * (2 * kLatticeSteps + 3 - v) / 2;
        facet.corners[i] = samples.at[point];
        facet.stresses[i] = values[point];
      }
    };
    const double size = Length(boxes_[cell].Size());
    const int stride = size < fine ? kLatticeSteps : 1 + static_cast<int>(size < 3 * fine);
    for (int v = 0; v < kLatticeSteps; v += stride) {
      for (int u = 0; u + v < kLatticeSteps; u += stride) {
        add({{{u, v}, {u + stride, v}, {u, v + stride}}});
        if (u + v + stride < kLatticeSteps)
          add({{{u + stride, v}, {u + stride, v + stride}, {u, v + stride}}});
      }
    }
  }
  return facets;
}

}  // namespace mechc::analysis

#include "core/analysis/plastic.h"

#include <algorithm>

#include <boost/math/tools/toms748_solve.hpp>

#include "core/geometry/arcs.h"
#include "core/geometry/moments.h"

namespace mechc::analysis {
namespace {

// Returns the fraction of the way along an arc at which its radius points in this direction.
double ShareAt(const Edge& arc, Point direction) {
  const Point spoke = arc.from - arc.centre;
  return std::clamp(AngleFrom(spoke, direction) / arc.sweep, 0.0, 1.0);
}

// Adds the edge in parts that only rise or only fall.
void AddMonotone(const Edge& edge, std::vector<Edge>& edges) {
  for (const Point pole : {Point{0, 1}, Point{0, -1}}) {
    if (!edge.IsArc() || !edge.Spans(pole)) continue;
    const double share = ShareAt(edge, pole);
    edges.insert(edges.end(), {edge.Between(0, share), edge.Between(share, 1)});
    return;
  }
  edges.push_back(edge);
}

// Returns the fraction of the way at which a monotone edge crosses y = level. It must cross it.
double ShareAtLevel(const Edge& edge, double level) {
  if (!edge.IsArc()) return (level - edge.from.y) / (edge.to.y - edge.from.y);
  const double y = level - edge.centre.y;
  const double x = std::sqrt(std::max((edge.radius - y) * (edge.radius + y), 0.0));
  return ShareAt(edge, {std::copysign(x, (edge.to.y - edge.from.y) * edge.sweep), y});
}

// Returns the moments of the material above y = level. They are taken about a point on that line,
// so the cut along it adds nothing.
Moments Above(const std::vector<Edge>& edges, double level) {
  std::vector<Edge> kept;
  for (const Edge& edge : edges) {
    const bool starts_above = edge.from.y > level;
    if (starts_above != (edge.to.y > level)) {
      const double share = ShareAtLevel(edge, level);
      kept.push_back(starts_above ? edge.Between(0, share) : edge.Between(share, 1));
    } else if (starts_above) {
      kept.push_back(edge);
    }
  }
  return MomentsAbout({0, level}, kept);
}

}  // namespace

PlasticBending PlasticBendingAbout(Point axis, const std::vector<Region>& regions) {
  const auto turned = [&](Point point) { return Point{Dot(axis, point), Cross(axis, point)}; };
  Box bounds;
  const auto edges = Mapped(regions, [&](const Region& region) {
    std::vector<Edge> monotone;
    for (const Loop& loop : region.loops) {
      for (const Edge& edge : Placed(loop, turned)) AddMonotone(edge, monotone);
    }
    bounds.Include(Bounds(monotone));
    return monotone;
  });
  const auto yielded = [&](auto moments_of) {
    Moments sum;
    for (size_t i = 0; i < regions.size(); ++i) {
      sum += moments_of(edges[i]) * regions[i].material.yield_mpa.value();
    }
    return sum;
  };
  const auto above = [&](double level) {
    return yielded([&](const std::vector<Edge>& some) { return Above(some, level); });
  };
  const Moments whole = yielded([](const std::vector<Edge>& all) { return MomentsAbout({}, all); });
  const auto imbalance = [&](double level) { return above(level).area / whole.area - 0.5; };

  // The given axis is tried first, since between separate bodies any line would balance.
  constexpr double kRounding = 1e-10;
  double level = 0;
  if (std::abs(imbalance(level)) > kRounding) {
    const auto is_close = [&](double a, double b) { return b - a < kRounding * bounds.Size().y; };
    std::uintmax_t most_steps = 100;
    level = boost::math::tools::toms748_solve(imbalance, bounds.min.y, bounds.max.y, 0.5, -0.5,
                                              is_close, most_steps).first;
  }
  return {2 * above(level).y - (whole.y - level * whole.area), level};
}

}  // namespace mechc::analysis

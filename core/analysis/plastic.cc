#include "core/analysis/plastic.h"

#include <algorithm>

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

double ModulusAboutX(const std::vector<Loop>& loops) {
  std::vector<Edge> edges;
  for (const Loop& loop : loops) {
    for (const Edge& edge : loop) AddMonotone(edge, edges);
  }
  const Moments whole = MomentsAbout({}, edges);
  Box between = Bounds(loops[0]);
  // The modulus has its minimum at the true level, so an error in the level enters only squared.
  for (int halving = 0; halving < 40; ++halving) {
    const double level = between.Centre().y;
    (Above(edges, level).area > whole.area / 2 ? between.min.y : between.max.y) = level;
  }
  const double level = between.Centre().y;
  return 2 * Above(edges, level).y - (whole.y - level * whole.area);
}

}  // namespace

Point PlasticModuli(const std::vector<Loop>& loops) {
  const auto turned = Mapped(loops, [](const Loop& loop) { return Placed(loop, Left); });
  return {ModulusAboutX(loops), ModulusAboutX(turned)};
}

}  // namespace mechc::analysis

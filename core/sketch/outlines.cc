#include "core/sketch/outlines.h"

#include <algorithm>

#include "core/geometry/distance.h"
#include "core/geometry/edge_tree.h"
#include "core/geometry/rounding.h"

namespace mechc::part {
namespace {

constexpr double kTouchingMm = kShortestCadEdgeMm / 10;
// A side doubles back if the cosine of its turn is this near to -1.
constexpr double kHalfTurnCosineSlack = 1e-12;

bool IsInLine(Point before, Point at, Point after) {
  return Dot(at - before, after - at) > 0 &&
         std::abs(Cross(Unit(after - before), at - before)) < kTouchingMm;
}

}  // namespace

Contour ContourOf(const Loop& loop) {
  const Loop edges = WithoutSlivers(loop, kShortestCadEdgeMm / 2);
  return {edges.begin(), edges.end()};
}

Loop RoundedRectangle(double width, double height, double radius) {
  const double x = width / 2;
  const double y = height / 2;
  return RoundablePolygon({{-x, -y}, {x, -y}, {x, y}, {-x, y}}).Rounded({.convex = radius});
}

Loop RegularLoop(int sides, double radius) {
  Polygon corners;
  for (int i = 0; i < sides; ++i) corners.push_back(Direction(360.0 * i / sides) * radius);
  return SharpLoop(corners);
}

std::vector<size_t> TrueCorners(const Polygon& points) {
  std::vector<size_t> distinct;
  for (size_t i = 0; i < points.size(); ++i) {
    const Point before = points[distinct.empty() ? i : distinct.back()];
    if (i == 0 || Length(points[i] - before) >= kShortestCadEdgeMm) distinct.push_back(i);
  }
  while (distinct.size() > 1 && Length(points[distinct.back()] - points[0]) < kShortestCadEdgeMm) {
    distinct.pop_back();
  }

  std::vector<size_t> corners;
  double twice_area = 0;
  for (size_t i = 0; i < distinct.size(); ++i) {
    const Point before = points[distinct[(i + distinct.size() - 1) % distinct.size()]];
    const Point at = points[distinct[i]];
    twice_area += Cross(before, at);
    if (!IsInLine(before, at, points[distinct[(i + 1) % distinct.size()]])) {
      corners.push_back(distinct[i]);
    }
  }
  if (twice_area < 0) std::ranges::reverse(corners);
  return corners;
}

std::optional<Point> Crossing(const Loop& loop) {
  const EdgeTree tree({&loop, 1});
  const bool is_ring = Length(loop.back().to - loop.front().from) < kShortestCadEdgeMm;
  for (size_t i = 0; i < loop.size() - (is_ring ? 0 : 1); ++i) {
    const Edge& edge = loop[i];
    const Edge& next = loop[(i + 1) % loop.size()];
    const bool doubles_back =
        !edge.IsArc() && !next.IsArc() &&
        Dot(Unit(edge.to - edge.from), Unit(next.to - next.from)) < kHalfTurnCosineSlack - 1;
    if (doubles_back) return edge.to;
    const size_t end = loop.size() - (i == 0 && is_ring ? 1 : 0);
    const auto touches = [&](const EdgeTree::Item& other) {
      return other.index > i + 1 && other.index < end && Distance(edge, *other.edge) < kTouchingMm;
    };
    if (tree.FindNear(edge, kTouchingMm, touches)) return edge.from;
  }
  return std::nullopt;
}

// The sharp outline's sides move out, and its radii change by as much.
std::optional<Loop> Grown(const Section& section, double distance) {
  const Values& values = section.resolved.values;
  const Loop sides = SharpLoop(section.resolved.profile->lay_out(values).outline);
  const auto along = [](const Edge& side) { return Unit(side.to - side.from); };
  Polygon moved;
  const Edge* before = &sides.back();
  for (const Edge& side : sides) {
    const Point in = along(*before);
    moved.push_back(side.from - Left(in + along(side)) * (distance / (1 + Dot(in, along(side)))));
    before = &side;
  }
  for (size_t i = 0; i < sides.size(); ++i) {
    const double length = Dot(moved[(i + 1) % moved.size()] - moved[i], along(sides[i]));
    if (length < kShortestCadEdgeMm) return std::nullopt;
  }

  const RoundablePolygon polygon(moved);
  const Radii radii{.convex = std::max(0.0, values[kCornerRadius] + distance),
                    .concave = std::max(0.0, values[kFillet] - distance)};
  if (radii.convex > polygon.LargestConvexRadius() + kTouchingMm ||
      radii.concave > polygon.LargestConcaveRadius(radii.convex) + kTouchingMm) {
    return std::nullopt;
  }
  Loop loop = WithoutSlivers(polygon.Rounded(radii), kShortestCadEdgeMm);
  return Crossing(loop) ? std::nullopt : std::optional(std::move(loop));
}

}  // namespace mechc::part

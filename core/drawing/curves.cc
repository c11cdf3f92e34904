#include "core/drawing/curves.h"

#include <algorithm>

namespace mechc::drawing {

Nurbs Bezier(Polygon poles) {
  const size_t order = poles.size();
  std::vector<double> knots(order, 0);
  knots.resize(2 * order, 1);
  return {order - 1, std::move(poles), std::vector<double>(order, 1), std::move(knots)};
}

Edge SideWithBulge(Point from, Point to, double bulge) {
  constexpr double kLeastBulge = 1e-10;
  const bool is_line = std::abs(bulge) < kLeastBulge || from == to;
  return ArcThrough(from, to, is_line ? 0 : 4 * std::atan(bulge));
}

Trace ThroughFitPoints(Polygon points, std::optional<Point> start_tangent,
                       std::optional<Point> end_tangent, bool is_closed) {
  if (is_closed) points.push_back(points.front());
  const auto is_repeated = [](Point a, Point b) { return Length(a - b) < kToleranceMm; };
  points.erase(std::unique(points.begin(), points.end(), is_repeated), points.end());
  const size_t last = points.size() - 1;
  if (last == 0) return {};

  std::vector<double> spans;
  Polygon chords;
  for (size_t i = 0; i < last; ++i) {
    spans.push_back(Length(points[i + 1] - points[i]));
    chords.push_back(Unit(points[i + 1] - points[i]));
  }
  Polygon slopes(points.size());
  const auto slope_between = [&](size_t before, size_t after) {
    return ((chords[before] * 3 - slopes[before]) * spans[after] +
            (chords[after] * 3 - slopes[after + 1]) * spans[before]) /
           (2 * (spans[before] + spans[after]));
  };
  // Each sweep at least halves the error, so these leave only rounding.
  constexpr int kSweeps = 55;
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (size_t i = 1; i < last; ++i) slopes[i] = slope_between(i - 1, i);
    if (is_closed) {
      slopes[0] = slopes[last] = slope_between(last - 1, 0);
    } else {
      slopes[0] = (chords[0] * 3 - slopes[1]) / 2;
      slopes[last] = (chords[last - 1] * 3 - slopes[last - 1]) / 2;
    }
    if (start_tangent) slopes[0] = Unit(*start_tangent);
    if (end_tangent) slopes[last] = Unit(*end_tangent);
  }

  Trace pieces;
  pieces.reserve(last);
  for (size_t i = 0; i < last; ++i) {
    pieces.emplace_back(Bezier({points[i], points[i] + slopes[i] * (spans[i] / 3),
                                points[i + 1] - slopes[i + 1] * (spans[i] / 3), points[i + 1]}));
  }
  return pieces;
}

}  // namespace mechc::drawing

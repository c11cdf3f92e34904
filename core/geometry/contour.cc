#include "core/geometry/contour.h"

#include <algorithm>

#include "core/geometry/arcs.h"

namespace mechc {
namespace {

// Returns the spline's derivative at each point, from a tridiagonal system.
Polygon SlopesThrough(const Polygon& points, const std::vector<double>& spans,
                      std::optional<Point> start_direction) {
  const size_t last = spans.size();
  const auto chord = [&](size_t i) { return (points[i + 1] - points[i]) / spans[i]; };
  if (last == 1 && !start_direction) return {chord(0), chord(0)};

  // After elimination, slope i is slopes[i] less above[i] times slope i + 1.
  std::vector<double> above{start_direction ? 0.0 : 1.0};
  Polygon slopes{start_direction.value_or(chord(0) * 2)};
  for (size_t i = 1; i < last; ++i) {
    const double pivot = 2 * (spans[i - 1] + spans[i]) - spans[i] * above.back();
    const Point sum = (chord(i - 1) * spans[i] + chord(i) * spans[i - 1]) * 3;
    slopes.push_back((sum - slopes.back() * spans[i]) / pivot);
    above.push_back(spans[i - 1] / pivot);
  }
  slopes.push_back((chord(last - 1) * 2 - slopes.back()) / (1 - above.back()));
  for (size_t i = last; i-- > 0;) slopes[i] = slopes[i] - slopes[i + 1] * above[i];
  return slopes;
}

}  // namespace

// This is de Boor's algorithm.
Point Spline::PointAt(double parameter) const {
  const auto order = static_cast<ptrdiff_t>(degree) + 1;
  const auto next = std::upper_bound(knots.begin() + order, knots.end() - order, parameter);
  const auto first = next - knots.begin() - order;
  Polygon points(poles.begin() + first, poles.begin() + first + order);
  for (int level = 1; level <= degree; ++level) {
    for (int i = degree; i >= level; --i) {
      const double low = knots[first + i];
      const double share = (parameter - low) / (knots[first + i + order - level] - low);
      points[i] = points[i - 1] + (points[i] - points[i - 1]) * share;
    }
  }
  return points.back();
}

Spline SplineThrough(const Polygon& points, std::optional<Point> start_direction) {
  std::vector<double> spans;
  for (size_t i = 1; i < points.size(); ++i) spans.push_back(Length(points[i] - points[i - 1]));
  const Polygon slopes = SlopesThrough(points, spans, start_direction);

  Spline spline{.poles = {points.front()}, .knots = {0, 0, 0, 0}};
  for (size_t i = 0; i < spans.size(); ++i) {
    spline.poles.push_back(points[i] + slopes[i] * (spans[i] / 3));
    spline.poles.push_back(points[i + 1] - slopes[i + 1] * (spans[i] / 3));
    const double knot = spline.knots.back() + spans[i];
    spline.knots.insert(spline.knots.end(), i + 1 < spans.size() ? 2 : 4, knot);
  }
  spline.poles.push_back(points.back());
  return spline;
}

Point StartOf(const Curve& curve) {
  const auto* edge = std::get_if<Edge>(&curve);
  return edge != nullptr ? edge->from : std::get<Spline>(curve).poles.front();
}

Point EndOf(const Curve& curve) {
  const auto* edge = std::get_if<Edge>(&curve);
  return edge != nullptr ? edge->to : std::get<Spline>(curve).poles.back();
}

Point HeadingAtEnd(const Curve& curve) {
  if (const auto* edge = std::get_if<Edge>(&curve)) return TangentAt(*edge, edge->to);
  const Polygon& poles = std::get<Spline>(curve).poles;
  return Unit(poles.back() - poles[poles.size() - 2]);
}

Contour ReversedContour(Contour contour) {
  std::ranges::reverse(contour);
  for (Curve& curve : contour) {
    if (auto* spline = std::get_if<Spline>(&curve)) {
      std::ranges::reverse(spline->poles);
      std::ranges::reverse(spline->knots);
      const double end = spline->knots.front();
      for (double& knot : spline->knots) knot = end - knot;
    } else {
      curve = Reversed(std::get<Edge>(curve));
    }
  }
  return contour;
}

Contour Placed(Contour contour, Point origin, double angle_deg) {
  const Point along = Direction(angle_deg);
  const auto place = [&](Point& point) {
    point = origin + along * point.x + Left(along) * point.y;
  };
  for (Curve& curve : contour) {
    if (auto* edge = std::get_if<Edge>(&curve)) {
      place(edge->from);
      place(edge->to);
      if (edge->IsArc()) place(edge->centre);
    } else {
      std::ranges::for_each(std::get<Spline>(curve).poles, place);
    }
  }
  return contour;
}

Loop WithChords(const Contour& contour) {
  constexpr int kChordsPerSpan = 6;
  Loop loop;
  for (const Curve& curve : contour) {
    const auto* spline = std::get_if<Spline>(&curve);
    if (spline == nullptr) {
      loop.push_back(std::get<Edge>(curve));
      continue;
    }
    Point reached = spline->poles.front();
    for (size_t i = 1; i < spline->knots.size(); ++i) {
      const double from = spline->knots[i - 1];
      const double to = spline->knots[i];
      for (int chord = 1; to > from && chord <= kChordsPerSpan; ++chord) {
        loop.push_back(
            {reached, spline->PointAt(std::lerp(from, to, 1.0 * chord / kChordsPerSpan))});
        reached = loop.back().to;
      }
    }
  }
  return loop;
}

}  // namespace mechc

#include "core/geometry/loop.h"

namespace mechc {
namespace {

// A point on the chord counts as a hair above it, as in the ray test of Encloses.
bool IsLeftOfChord(const Edge& edge, Point point) {
  const Point chord = edge.to - edge.from;
  const double side = Cross(chord, point - edge.from);
  if (side != 0) return side > 0;
  return chord.x != 0 ? chord.x > 0 : chord.y < 0;
}

int ChordCount(const Edge& edge, double tolerance) {
  if (edge.radius <= tolerance) return 1;
  const double widest_sweep = 2 * std::acos(1 - tolerance / edge.radius);
  return static_cast<int>(std::ceil(std::abs(edge.sweep) / widest_sweep));
}

}  // namespace

Loop SharpLoop(std::span<const Point> corners) {
  Loop loop;
  loop.reserve(corners.size());
  for (size_t i = 1; i < corners.size(); ++i) loop.push_back({corners[i - 1], corners[i]});
  loop.push_back({corners.back(), corners.front()});
  return loop;
}

double Perimeter(const Loop& loop) {
  double perimeter = 0;
  for (const Edge& edge : loop) {
    perimeter += edge.IsArc() ? edge.radius * std::abs(edge.sweep) : Length(edge.to - edge.from);
  }
  return perimeter;
}

Box Bounds(const Loop& loop) {
  Box bounds;
  for (const Edge& edge : loop) {
    bounds.Include(edge.from);
    if (!edge.IsArc()) continue;
    for (const Point axis : {Point{1, 0}, Point{0, 1}, Point{-1, 0}, Point{0, -1}}) {
      if (edge.Spans(axis)) bounds.Include(edge.centre + axis * edge.radius);
    }
  }
  return bounds;
}

bool Encloses(const Loop& loop, Point point) {
  // Cast a ray toward +x through the chords, then correct for the space between chord and arc.
  bool inside = false;
  for (const Edge& edge : loop) {
    const bool ends_above = edge.to.y > point.y;
    const bool straddles = (edge.from.y > point.y) != ends_above;
    if (straddles && IsLeftOfChord(edge, point) == ends_above) inside = !inside;

    const Point spoke = point - edge.centre;
    const bool in_circle = Dot(spoke, spoke) < edge.radius * edge.radius;
    if (in_circle && IsLeftOfChord(edge, point) == (edge.sweep < 0)) inside = !inside;
  }
  return inside;
}

Polygon Flatten(const Loop& loop, double tolerance) {
  Polygon points;
  for (const Edge& edge : loop) {
    points.push_back(edge.from);
    const Point spoke = edge.from - edge.centre;
    const int chords = ChordCount(edge, tolerance);
    for (int chord = 1; chord < chords; ++chord) {
      const double angle = edge.sweep * chord / chords;
      points.push_back(edge.centre + spoke * std::cos(angle) + Left(spoke) * std::sin(angle));
    }
  }
  return points;
}

}  // namespace mechc

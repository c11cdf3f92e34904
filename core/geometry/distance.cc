#include "core/geometry/distance.h"

#include <algorithm>

#include <absl/container/inlined_vector.h>

namespace mechc {
namespace {

double SquaredDistance(Point a, Point b) { return Dot(a - b, a - b); }

// The point of `edge` that is nearest to `point`.
Point Nearest(const Edge& edge, Point point) {
  if (!edge.IsArc()) {
    const Point line = edge.to - edge.from;
    return edge.from + line * std::clamp(Dot(point - edge.from, line) / Dot(line, line), 0.0, 1.0);
  }
  const Point spoke = point - edge.centre;
  if (spoke != Point{} && edge.Spans(spoke)) {
    return edge.centre + spoke * (edge.radius / Length(spoke));
  }
  return SquaredDistance(point, edge.from) < SquaredDistance(point, edge.to) ? edge.from : edge.to;
}

double SquaredDistance(Point point, const Edge& edge) {
  return SquaredDistance(point, Nearest(edge, point));
}

// The least squared distance to `b` from the points of `a` that are nearest to `places`.
double SquaredDistanceVia(const Edge& a, std::initializer_list<Point> places, const Edge& b) {
  double least = kNoDistance;
  for (const Point place : places) least = std::min(least, SquaredDistance(Nearest(a, place), b));
  return least;
}

// Away from their ends, two edges are closest where their lines or circles cross, or on a normal
// that they share. The next three functions try those places.

double BetweenLines(const Edge& a, const Edge& b) {
  const Point line = a.to - a.from;
  const double from_side = Cross(b.to - b.from, a.from - b.from);
  const double to_side = Cross(b.to - b.from, a.to - b.from);
  if (from_side * to_side >= 0) return kNoDistance;
  return SquaredDistance(a.from + line * (from_side / (from_side - to_side)), b);
}

double BetweenLineAndArc(const Edge& line, const Edge& arc) {
  const Point along = Unit(line.to - line.from);
  const Point foot = line.from + along * Dot(arc.centre - line.from, along);
  const double half_chord_squared = arc.radius * arc.radius - SquaredDistance(foot, arc.centre);
  if (half_chord_squared <= 0) return SquaredDistanceVia(line, {foot}, arc);
  const Point half_chord = along * std::sqrt(half_chord_squared);
  return SquaredDistanceVia(line, {foot - half_chord, foot + half_chord}, arc);
}

double BetweenArcs(const Edge& a, const Edge& b) {
  const double apart = Length(b.centre - a.centre);
  if (apart == 0) return kNoDistance;
  const Point axis = (b.centre - a.centre) / apart;
  const double reach = (apart * apart + a.radius * a.radius - b.radius * b.radius) / (2 * apart);
  const double half_chord_squared = a.radius * a.radius - reach * reach;
  if (half_chord_squared <= 0) {
    return SquaredDistanceVia(a, {a.centre + axis * a.radius, a.centre - axis * a.radius}, b);
  }
  const Point foot = a.centre + axis * reach;
  const Point half_chord = Left(axis) * std::sqrt(half_chord_squared);
  return SquaredDistanceVia(a, {foot - half_chord, foot + half_chord}, b);
}

double BetweenInteriors(const Edge& a, const Edge& b) {
  if (a.IsArc()) return b.IsArc() ? BetweenArcs(a, b) : BetweenLineAndArc(b, a);
  return b.IsArc() ? BetweenLineAndArc(a, b) : BetweenLines(a, b);
}

// A box around the edge, in the frame whose x axis is the unit vector `axis`.
Box BoxAlong(Point axis, const Edge& edge) {
  const auto in_frame = [axis](Point point) { return Point{Dot(axis, point), Cross(axis, point)}; };
  Box box;
  box.Include(in_frame(edge.from));
  box.Include(in_frame(edge.to));
  // An arc is no further from its chord than its sagitta, r (1 - cos(sweep / 2)).
  const double margin = edge.radius * edge.sweep * edge.sweep / 8;
  return {box.min - Point{margin, margin}, box.max + Point{margin, margin}};
}

}  // namespace

double Distance(const Edge& a, const Edge& b) {
  return std::sqrt(
      std::min({SquaredDistance(a.from, b), SquaredDistance(a.to, b), SquaredDistance(b.from, a),
                SquaredDistance(b.to, a), BetweenInteriors(a, b)}));
}

double Distance(const Loop& small, const Loop& large, double ceiling) {
  // Boxes rule out most pairs of edges. Turned to lie along `small`, they fit a channel and its
  // walls exactly.
  const Point axis = Unit(small.front().to - small.front().from);
  absl::InlinedVector<Box, 8> small_boxes;
  Box around_small;
  for (const Edge& edge : small) around_small.Include(small_boxes.emplace_back(BoxAlong(axis, edge)));

  double least = ceiling;
  for (const Edge& edge : large) {
    const Box box = BoxAlong(axis, edge);
    if (SquaredDistance(box, around_small) >= least * least) continue;
    for (size_t i = 0; i < small.size(); ++i) {
      if (SquaredDistance(box, small_boxes[i]) >= least * least) continue;
      least = std::min(least, Distance(small[i], edge));
    }
  }
  return least;
}

}  // namespace mechc

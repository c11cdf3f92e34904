#include "core/geometry/distance.h"

#include <algorithm>

#include <absl/container/inlined_vector.h>

namespace mechc {
namespace {

double SquaredDistance(Point a, Point b) { return Dot(a - b, a - b); }

inline Point NearestOnLine(const Edge& line, Point point) {
  const Point span = line.to - line.from;
  const double along = Dot(point - line.from, span);
  if (along <= 0) return line.from;
  return along >= Dot(span, span) ? line.to : line.from + span * (along / Dot(span, span));
}

inline Point NearestOnArc(const Edge& arc, Point point) {
  const Point spoke = point - arc.centre;
  if (spoke != Point{} && arc.Spans(spoke)) return arc.centre + Unit(spoke) * arc.radius;
  return SquaredDistance(point, arc.from) < SquaredDistance(point, arc.to) ? arc.from : arc.to;
}

[[gnu::always_inline]] inline Point Nearest(const Edge& edge, Point point) {
  return edge.IsArc() ? NearestOnArc(edge, point) : NearestOnLine(edge, point);
}

inline double SquaredDistance(Point point, const Edge& edge) {
  return SquaredDistance(point, Nearest(edge, point));
}

// Returns the least squared distance to `b` from the points of `a` that are nearest to `places`.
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
  const Point span = line.to - line.from;
  const Point to_centre = arc.centre - line.from;
  // If the line stops short of the circle, and of its centre's foot, it is nearest at an end. The
  // overshoot and the reach of the half chord are both scaled by the line's length.
  const double overshoot = std::max(-Dot(to_centre, span), Dot(to_centre - span, span));
  const double reach_squared =
      arc.radius * arc.radius * Dot(span, span) - Cross(span, to_centre) * Cross(span, to_centre);
  if (overshoot > 0 && overshoot * overshoot > reach_squared) return kNoDistance;

  const Point along = Unit(span);
  const Point foot = line.from + along * Dot(to_centre, along);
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

// Returns a box around the edge, in the frame whose x axis is the unit vector `axis`.
inline Box BoxAlong(Point axis, const Edge& edge) {
  const auto in_frame = [axis](Point point) { return Point{Dot(axis, point), Cross(axis, point)}; };
  Box box{in_frame(edge.from), in_frame(edge.from)};
  box.Include(in_frame(edge.to));
  if (edge.IsArc()) {
    // An arc lies between its chord and the point where its end tangents meet.
    const Point to_chord = (edge.from + edge.to) / 2 - edge.centre;
    const double stretch = edge.radius * edge.radius / Dot(to_chord, to_chord);
    box.Include(in_frame(edge.centre + to_chord * stretch));
  }
  return box;
}

// Leaves out the far ends of the edges. In a loop, each of those is the start of the next edge.
inline double SquaredDistanceButEnds(const Edge& a, const Edge& b) {
  return std::min({SquaredDistance(a.from, b), SquaredDistance(b.from, a), BetweenInteriors(a, b)});
}

using Boxes = absl::InlinedVector<Box, 32>;

Boxes BoxesAlong(Point axis, const Loop& loop) {
  Boxes boxes(loop.size());
  std::ranges::transform(loop, boxes.begin(),
                         [axis](const Edge& edge) { return BoxAlong(axis, edge); });
  return boxes;
}

size_t NearestBox(const Boxes& boxes, const Box& target) {
  size_t nearest = 0;
  double least = kNoDistance;
  for (size_t i = 0; i < boxes.size(); ++i) {
    const double gap = SquaredDistance(boxes[i], target);
    if (gap < least) nearest = i;
    least = std::min(least, gap);
  }
  return nearest;
}

}  // namespace

double Distance(const Edge& a, const Edge& b) {
  return std::sqrt(
      std::min({SquaredDistance(a.from, b), SquaredDistance(a.to, b), SquaredDistance(b.from, a),
                SquaredDistance(b.to, a), BetweenInteriors(a, b)}));
}

double Distance(Point point, const Edge& edge) { return std::sqrt(SquaredDistance(point, edge)); }

Point NearestPoint(const Edge& edge, Point point) { return Nearest(edge, point); }

Point NearestPlace(Edge a, const Edge& b) {
  // Where the edges run side by side, the middle is a more helpful place to report than an end.
  while (a.PathLength() > kNothingMm &&
         Distance(a.PointAt(0.5), b) > Distance(a, b) + kToleranceMm) {
    const Edge first = a.Between(0, 0.5);
    const Edge second = a.Between(0.5, 1);
    a = Distance(first, b) <= Distance(second, b) ? first : second;
  }
  return a.PointAt(0.5);
}

double Distance(const Loop& small, const Loop& large, double ceiling) {
  // Boxes rule out most pairs of edges. They are turned to lie along `small`, so that they fit a
  // channel and its walls exactly.
  const Point axis = Unit(small.front().to - small.front().from);
  const Boxes small_boxes = BoxesAlong(axis, small);
  const Boxes large_boxes = BoxesAlong(axis, large);
  Box around_small;
  for (const Box& box : small_boxes) around_small.Include(box);

  double least = ceiling;
  if (least == kNoDistance) {
    // The pair whose boxes are nearest is usually the answer, and then rules out all the others.
    const size_t nearest = NearestBox(large_boxes, around_small);
    least = Distance(small[NearestBox(small_boxes, large_boxes[nearest])], large[nearest]);
  }
  // Most walls are equally thick, so ignoring gains that are only rounding saves much work.
  const auto may_be_nearer = [&least](const Box& a, const Box& b) {
    constexpr double kNoiseMm = 1e-12;
    return least > kNoiseMm && SquaredDistance(a, b) < (least - kNoiseMm) * (least - kNoiseMm);
  };
  for (size_t j = 0; j < large.size(); ++j) {
    if (!may_be_nearer(large_boxes[j], around_small)) continue;
    for (size_t i = 0; i < small.size(); ++i) {
      if (!may_be_nearer(large_boxes[j], small_boxes[i])) continue;
      least = std::min(least, std::sqrt(SquaredDistanceButEnds(small[i], large[j])));
    }
  }
  return least;
}

}  // namespace mechc

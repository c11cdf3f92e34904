#include "core/geometry/arcs.h"

namespace mechc {

Edge WholeCircle(Point centre, double radius, double sense) {
  const Point start{centre.x - radius, centre.y};
  return {start, start, centre, radius, std::copysign(kWholeTurn, sense)};
}

Edge ArcThrough(Point from, Point to, double sweep) {
  if (sweep == 0) return {from, to};
  const Point half_chord = (to - from) / 2;
  const Point half_sweep = Direction(Degrees(sweep / 2));
  const Point centre = from + half_chord + Left(half_chord) * (half_sweep.x / half_sweep.y);
  return {from, to, centre, Length(half_chord) / std::abs(half_sweep.y), sweep};
}

Edge Stretch(const Edge& edge, Point from, Point to) {
  if (from == edge.from && to == edge.to) return edge;
  const Point spoke = from - edge.centre;
  const double sweep = std::atan2(Cross(spoke, to - from), Dot(spoke, to - edge.centre));
  if (sweep * edge.sweep <= 0) return {from, to};
  return {from, to, edge.centre, edge.radius, sweep};
}

bool AreOnOneCircle(const Edge& a, const Edge& b) {
  return a.IsArc() && b.IsArc() && Length(a.centre - b.centre) < kNothingMm &&
         std::abs(a.radius - b.radius) < kNothingMm;
}

Edge ThroughItsEnds(const Edge& edge) {
  const auto is_on_circle = [&](Point end) {
    return std::abs(Length(end - edge.centre) - edge.radius) <= kToleranceMm;
  };
  if (!edge.IsArc() || (is_on_circle(edge.from) && is_on_circle(edge.to))) return edge;
  return ArcThrough(edge.from, edge.to, edge.sweep);
}

void AppendShortArcs(const Edge& edge, Loop& loop) {
  constexpr double kLongestWholeDeg = 170;
  // The extra 0.1 keeps a half circle in two pieces, even if its ends were typed to a few decimals.
  constexpr double kLongestPieceDeg = 90.1;
  const double degrees = Degrees(edge.sweep);
  if (std::abs(degrees) <= kLongestWholeDeg) return loop.push_back(edge);

  const int count = static_cast<int>(std::ceil(std::abs(degrees) / kLongestPieceDeg));
  const Point spoke = edge.from - edge.centre;
  Point reached = edge.from;
  for (int piece = 1; piece <= count; ++piece) {
    const Point turn = Direction(degrees * piece / count);
    const Point end =
        piece == count ? edge.to : edge.centre + (spoke * turn.x + Left(spoke) * turn.y);
    loop.push_back({reached, end, edge.centre, edge.radius, edge.sweep / count});
    reached = end;
  }
}

Loop WithShortArcs(std::span<const Edge> path) {
  Loop loop;
  loop.reserve(path.size());
  for (const Edge& edge : path) AppendShortArcs(edge, loop);
  return loop;
}

}  // namespace mechc

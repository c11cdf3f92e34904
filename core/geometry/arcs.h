#pragma once

#include <algorithm>

#include "core/geometry/loop.h"

// These functions make and cut edges. Unlike those of a Loop, the arcs here may be a whole turn.
namespace mechc {

// A path is closed, and its arcs may be up to a whole turn. WithShortArcs makes a Loop of it.
using Path = std::vector<Edge>;

inline constexpr double kWholeTurn = 2 * std::numbers::pi;

// Returns the angle from one vector to another, in radians, positive counter-clockwise.
inline double AngleFrom(Point a, Point b) { return std::atan2(Cross(a, b), Dot(a, b)); }

// Returns the direction of travel at a point of the edge, as a unit vector.
inline Point TangentAt(const Edge& edge, Point at) {
  return Unit(edge.IsArc() ? Left(at - edge.centre) * edge.sweep : edge.to - edge.from);
}

// The curvature is positive if the edge bends to the left, and zero for a line.
inline double Curvature(const Edge& edge) {
  return edge.IsArc() ? std::copysign(1 / edge.radius, edge.sweep) : 0;
}

inline Edge Reversed(const Edge& edge) {
  return {edge.to, edge.from, edge.centre, edge.radius, 0 - edge.sweep};
}

// Returns the same edges, travelled the other way round.
inline Loop ReversedLoop(Loop loop) {
  std::ranges::reverse(loop);
  for (Edge& edge : loop) edge = Reversed(edge);
  return loop;
}

// Returns how far the middle of the edge lies to the right of its chord.
inline double Sagitta(const Edge& edge) { return edge.Bulge() * Length(edge.to - edge.from) / 2; }

// Returns a circle that starts at its leftmost point. A positive `sense` is counter-clockwise.
Edge WholeCircle(Point centre, double radius, double sense = 1);

// Returns the arc between two points that turns by `sweep` radians, or the line if that is zero.
Edge ArcThrough(Point from, Point to, double sweep);

// Returns the part of a line or a short arc between two points that lie on it, or very near it.
Edge Stretch(const Edge& edge, Point from, Point to);

// Returns whether both are arcs, with centres and radii that agree within kNothingMm.
bool AreOnOneCircle(const Edge& a, const Edge& b);

// Returns the edge, with its circle moved if that is needed for it to pass through both ends.
Edge ThroughItsEnds(const Edge& edge);

// Appends the edge. An arc of over 170 degrees is cut into pieces of up to a quarter turn.
void AppendShortArcs(const Edge& edge, Loop& loop);

Loop WithShortArcs(std::span<const Edge> path);

}  // namespace mechc

#pragma once

#include "core/geometry/loop.h"

// Making and cutting edges. Unlike those of a Loop, the arcs here may be of up to a whole turn.
namespace mechc {

// A closed path whose arcs may be of up to a whole turn. WithShortArcs makes a Loop of it.
using Path = std::vector<Edge>;

inline constexpr double kWholeTurn = 2 * std::numbers::pi;

// The angle from one vector to another, in radians, positive counter-clockwise.
inline double AngleFrom(Point a, Point b) { return std::atan2(Cross(a, b), Dot(a, b)); }

// The direction of travel at a point of the edge, as a unit vector.
inline Point TangentAt(const Edge& edge, Point at) {
  return Unit(edge.IsArc() ? Left(at - edge.centre) * edge.sweep : edge.to - edge.from);
}

// Positive if the edge bends to the left, and zero for a line.
inline double Curvature(const Edge& edge) {
  return edge.IsArc() ? std::copysign(1 / edge.radius, edge.sweep) : 0;
}

inline Edge Reversed(const Edge& edge) {
  return {edge.to, edge.from, edge.centre, edge.radius, 0 - edge.sweep};
}

// How far the middle of the edge lies to the right of its chord.
inline double Sagitta(const Edge& edge) { return edge.Bulge() * Length(edge.to - edge.from) / 2; }

// A whole circle, which starts at its leftmost point. `sense` is positive for counter-clockwise.
Edge WholeCircle(Point centre, double radius, double sense = 1);

// The arc between two points that turns by this many radians, or the line if that is zero.
Edge ArcThrough(Point from, Point to, double sweep);

// The part of a line or a short arc between two points that lie on it, or all but on it.
Edge Stretch(const Edge& edge, Point from, Point to);

// Whether both are arcs, of circles that a drawing cannot tell apart.
bool AreOnOneCircle(const Edge& a, const Edge& b);

// The arc with its circle moved, if need be, so that it passes through both of its ends.
Edge ThroughItsEnds(const Edge& edge);

// Appends the edge, in pieces of at most a quarter turn if it is nearly half a turn or more.
void AppendShortArcs(const Edge& edge, Loop& loop);

Loop WithShortArcs(std::span<const Edge> path);

}  // namespace mechc

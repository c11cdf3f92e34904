#pragma once

#include <span>
#include <vector>

#include "core/geometry/box.h"
#include "core/geometry/mapped.h"
#include "core/geometry/point.h"

// Edges and loops, which are the exact form of every outline: straight lines and circular arcs.
namespace mechc {

// An edge is a line, or a circular arc of less than half a turn. Its length is not zero.
struct Edge {
  Point from;
  Point to;
  // The centre, the radius and the sweep are zero for a line.
  Point centre{};
  double radius = 0;
  double sweep = 0;  // It is in radians, and positive if counter-clockwise.

  bool IsArc() const { return sweep != 0; }

  // Returns whether the ray from the arc's centre along `direction` meets the arc.
  bool Spans(Point direction) const {
    return Cross(from - centre, direction) * sweep >= 0 &&
           Cross(direction, to - centre) * sweep >= 0;
  }

  // Returns the point at this fraction of the way along the edge.
  Point PointAt(double share) const {
    if (!IsArc()) return from + (to - from) * share;
    const Point spoke = from - centre;
    return centre + spoke * std::cos(sweep * share) + Left(spoke) * std::sin(sweep * share);
  }

  // Returns the part of the edge between two fractions of the way along it.
  Edge Between(double start, double end) const {
    return {start == 0 ? from : PointAt(start), end == 1 ? to : PointAt(end), centre, radius,
            sweep * (end - start)};
  }

  double PathLength() const { return IsArc() ? radius * std::abs(sweep) : Length(to - from); }

  double Bulge() const { return std::tan(sweep / 4); }  // DXF describes an arc by this number.
};

// A loop is a closed path that does not cross itself. Each edge starts exactly where the last ends.
// Material lies to its left, so an outline runs counter-clockwise and a hole clockwise.
using Loop = std::vector<Edge>;

// A polygon lists the corners of a loop that has only lines.
using Polygon = std::vector<Point>;

Loop SharpLoop(std::span<const Point> corners);

// Returns the loop with each point mapped. The map may move, turn, and enlarge by `scale`.
Loop Placed(const Loop& loop, const auto& map, double scale = 1) {
  return Mapped(loop, [&](const Edge& edge) {
    return Edge{map(edge.from), map(edge.to), map(edge.centre), edge.radius * scale, edge.sweep};
  });
}

double Perimeter(const Loop& loop);

// Returns the smallest box around the loop, including the extreme points of its arcs.
Box Bounds(const Loop& loop);

// Returns whether a ray from the point toward +x crosses the edge an odd number of times. A ray
// through a corner crosses one of its two edges, or both or neither if it only grazes the corner.
bool CrossesRayOddly(const Edge& edge, Point point);

// Returns whether the point lies between an arc and its chord.
bool IsUnderArc(const Edge& arc, Point point);

// The loop may run in either direction. The result is unspecified for a point on the loop itself.
bool Encloses(const Loop& loop, Point point);

// This is a hundred times the distance within which OpenCASCADE treats two points as one.
inline constexpr double kShortestCadEdgeMm = 1e-5;

// Removes the edges under `shortest`, which a CAD kernel cannot tell from points. Their neighbours
// grow along their own tangents, so the area hardly changes. A run of such edges becomes lines that
// are long enough. A loop that is too small for this is returned unchanged.
Loop WithoutSlivers(const Loop& loop, double shortest);

// Replaces each arc by equal chords that lie within `tolerance` of it, except that no arc is cut
// into parts that are shorter than `shortest`.
Polygon Flatten(std::span<const Edge> loop, double tolerance, double shortest = kToleranceMm);

}  // namespace mechc

#include "core/geometry/loop.h"

#include <algorithm>

#include "core/geometry/arcs.h"

namespace mechc {
namespace {

// A point on the chord counts as slightly above it, as in the ray test of Encloses.
bool IsLeftOfChord(const Edge& edge, Point point) {
  const Point chord = edge.to - edge.from;
  const double side = Cross(chord, point - edge.from);
  if (side != 0) return side > 0;
  return chord.x != 0 ? chord.x > 0 : chord.y < 0;
}

int ChordCount(const Edge& edge, double tolerance, double shortest) {
  if (edge.radius <= tolerance) return 1;
  const double widest_sweep = 2 * std::acos(1 - tolerance / edge.radius);
  const double sweep = std::abs(edge.sweep);
  return static_cast<int>(
      std::min(std::ceil(sweep / widest_sweep), sweep * edge.radius / shortest));
}

// Returns where two edges that almost meet would meet, if each ran straight on.
Point Joint(const Edge& before, const Edge& after) {
  constexpr double kLeastSine = 0.01;
  const Point in = TangentAt(before, before.to);
  const Point out = TangentAt(after, after.from);
  const Point halfway = (before.to + after.from) / 2;
  if (std::abs(Cross(in, out)) < kLeastSine) return halfway;
  const Point joint = before.to + in * (Cross(after.from - before.to, out) / Cross(in, out));
  const bool swallows_one = Dot(before.to - joint, in) > before.PathLength() / 3 ||
                            Dot(joint - after.from, out) > after.PathLength() / 3;
  return swallows_one ? halfway : joint;
}

// Recomputes each arc's sweep from its ends, which have moved a little.
Loop WithSweepsUpdated(const Loop& loop) {
  Loop updated;
  for (Edge edge : loop) {
    if (edge.IsArc()) {
      const Point start = edge.from - edge.centre;
      const Point end = edge.to - edge.centre;
      const double sweep = AngleFrom(start, end);
      if (std::abs(sweep - edge.sweep) > Radians(180)) {  // The arc grew past half a turn.
        edge.sweep = sweep + std::copysign(Radians(360), edge.sweep);
        updated.push_back(edge.Between(0, 0.5));
        edge = edge.Between(0.5, 1);
      } else {
        edge.sweep = sweep;
      }
    }
    updated.push_back(edge);
  }
  return updated;
}

}  // namespace

Loop SharpLoop(std::span<const Point> corners) {
  Loop loop(corners.size(), {corners.back(), corners.front()});
  for (size_t i = 1; i < corners.size(); ++i) loop[i - 1] = {corners[i - 1], corners[i]};
  return loop;
}

double Perimeter(const Loop& loop) {
  double perimeter = 0;
  for (const Edge& edge : loop) perimeter += edge.PathLength();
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

bool IsUnderArc(const Edge& arc, Point point) {
  const Point spoke = point - arc.centre;
  return Dot(spoke, spoke) < arc.radius * arc.radius &&
         IsLeftOfChord(arc, point) == (arc.sweep < 0);
}

bool CrossesRayOddly(const Edge& edge, Point point) {
  const bool ends_above = edge.to.y > point.y;
  const bool straddles = (edge.from.y > point.y) != ends_above;
  const bool crosses_chord = straddles && IsLeftOfChord(edge, point) == ends_above;
  return crosses_chord != IsUnderArc(edge, point);
}

bool Encloses(const Loop& loop, Point point) {
  bool inside = false;
  for (const Edge& edge : loop) inside = inside != CrossesRayOddly(edge, point);
  return inside;
}

Loop WithoutSlivers(const Loop& loop, double shortest) {
  Loop kept;
  Point reached = loop.front().from;
  for (const Edge& edge : loop) {
    if (Length(edge.to - edge.from) >= shortest) {
      kept.push_back(edge);
    } else if (Length(edge.to - reached) >= shortest) {
      kept.push_back({reached, edge.to});
    } else {
      continue;
    }
    reached = edge.to;
  }
  if (kept.size() < 3) return loop;

  Edge* before = &kept.back();
  for (Edge& after : kept) {
    if (before->to != after.from) before->to = after.from = Joint(*before, after);
    before = &after;
  }
  return WithSweepsUpdated(kept);
}

Polygon Flatten(std::span<const Edge> loop, double tolerance, double shortest) {
  Polygon points;
  for (const Edge& edge : loop) {
    points.push_back(edge.from);
    const int chords = ChordCount(edge, tolerance, shortest);
    for (int chord = 1; chord < chords; ++chord) {
      points.push_back(edge.PointAt(static_cast<double>(chord) / chords));
    }
  }
  return points;
}

}  // namespace mechc

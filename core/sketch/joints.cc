#include "core/sketch/joints.h"

#include "core/geometry/arcs.h"
#include "core/sketch/path.h"

namespace mechc::part {
namespace {

// A joint that turns by more radians than this is meant as a corner.
constexpr double kMostKink = 0.01;
constexpr double kNoKink = 1e-12;

void MoveEnd(Curve& curve, Point to) {
  if (auto* spline = std::get_if<Spline>(&curve)) {
    spline->poles.back() = to;
  } else if (const Edge edge = std::get<Edge>(curve); edge.to != to) {
    curve = ArcThrough(edge.from, to, edge.sweep);
  }
}

double Kink(const Edge& before, const Edge& after) {
  return AngleFrom(TangentAt(before, before.to), TangentAt(after, after.from));
}

// The second arc keeps its ends, and bends to suit the first.
void SmoothArcs(const Edge& before, Edge& after) {
  const double kink = Kink(before, after);
  const Edge bent = ArcThrough(after.from, after.to, after.sweep + 2 * kink);
  if (std::abs(kink) > kNoKink && std::abs(kink) < kMostKink &&
      Length(bent.PointAt(0.5) - after.PointAt(0.5)) < 2 * kTypedMm) {
    after = bent;
  }
}

// The arc keeps its circle, and the joint slides along it to where the line would touch it.
void SmoothLineIntoArc(Edge& line, Edge& arc) {
  const double kink = std::abs(Kink(line, arc));
  if (kink <= kNoKink || kink >= kMostKink) return;
  const Point touch = TouchPoint(line.from, arc.centre, arc.radius, arc.sweep > 0 ? 1 : -1);
  const double slide = Length(touch - arc.from);
  if (slide > std::min(line.PathLength(), arc.PathLength()) / 4 || slide * kink > 2 * kTypedMm)
    return;
  arc.sweep -= AngleFrom(arc.from - arc.centre, touch - arc.centre);
  line.to = arc.from = touch;
}

void SmoothLineAndArc(Edge& before, Edge& after) {
  if (after.IsArc()) return SmoothLineIntoArc(before, after);
  Edge line = Reversed(after);
  Edge arc = Reversed(before);
  SmoothLineIntoArc(line, arc);
  before = Reversed(arc);
  after = Reversed(line);
}

// Calls `mend` with the two edges at each joint that has no spline.
void ForEachJoint(Contour& curves, bool is_ring, const auto& mend) {
  for (size_t i = 0; i + (is_ring ? 0 : 1) < curves.size(); ++i) {
    auto* before = std::get_if<Edge>(&curves[i]);
    auto* after = std::get_if<Edge>(&curves[(i + 1) % curves.size()]);
    if (before != nullptr && after != nullptr && before != after) mend(*before, *after);
  }
}

}  // namespace

Point TouchPoint(Point from, Point centre, double radius, double sense) {
  const Point outward = Unit(from - centre);
  const double cos = std::min(1.0, radius / Length(from - centre));
  return centre + (outward * cos + Left(outward) * (sense * std::sqrt(1 - cos * cos))) * radius;
}

void MendJoints(Contour& curves, bool is_ring) {
  for (size_t i = 0; i + (is_ring ? 0 : 1) < curves.size(); ++i)
    MoveEnd(curves[i], StartOf(curves[(i + 1) % curves.size()]));

  ForEachJoint(curves, is_ring, [](Edge& before, Edge& after) {
    if (before.IsArc() || after.IsArc() || after.from == after.to) return;
    if (std::abs(Kink(before, after)) < kToleranceMm) before.to = after.from = before.from;
  });
  std::erase_if(curves, [](const Curve& curve) {
    return std::holds_alternative<Edge>(curve) && StartOf(curve) == EndOf(curve);
  });

  ForEachJoint(curves, is_ring, [](const Edge& before, Edge& after) {
    if (before.IsArc() && after.IsArc()) SmoothArcs(before, after);
  });
  // A line between two arcs comes nearer to their common tangent with each pass.
  for (int pass = 0; pass < 3; ++pass) {
    ForEachJoint(curves, is_ring, [](Edge& before, Edge& after) {
      if (before.IsArc() != after.IsArc()) SmoothLineAndArc(before, after);
    });
  }
}

}  // namespace mechc::part

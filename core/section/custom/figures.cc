#include "core/section/custom/figures.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/geometry/distance.h"
#include "core/geometry/moments.h"
#include "core/geometry/touching.h"

namespace mechc::custom {
namespace {

// Merges each run of coincident points. Returns its position and the index of its last point.
std::vector<std::pair<Point, size_t>> DistinctPoints(const std::vector<DrawnPoint>& drawn) {
  std::vector<std::pair<Point, size_t>> points{{drawn.front().at, 0}};
  for (size_t i = 1; i < drawn.size(); ++i) {
    if (Length(drawn[i].at - points.back().first) >= kNothingMm) {
      points.emplace_back(drawn[i].at, i);
    } else {
      points.back().second = i;
    }
  }
  while (points.size() > 1 && Length(points.back().first - points[0].first) < kNothingMm) {
    points.pop_back();
  }
  return points;
}

// A repeated point starts a side of no length. Its bulge is lost unless the next point has it too.
void RejectLostBulges(const Drawing& drawing, size_t polygon, Rejection& rejection) {
  const std::vector<DrawnPoint>& drawn = drawing.polygons[polygon];
  for (size_t i = 0; i < drawn.size(); ++i) {
    const DrawnPoint& next = drawn[(i + 1) % drawn.size()];
    if (drawn[i].bulge == 0 || drawn[i].bulge == next.bulge) continue;
    if (Length(next.at - drawn[i].at) >= kNothingMm) continue;
    rejection.Add(FaultAt(drawing.Path(polygon, i, "bulge"), Reason::kUnusedParameter,
                          "bends a side of no length", drawn[i].at,
                          "; a bulge belongs to the point where its side starts"));
  }
}

Path SidesOf(const Drawing& drawing, size_t polygon, Rejection& rejection) {
  const auto points = DistinctPoints(drawing.polygons[polygon]);
  Path sides;
  for (size_t i = 0; i < points.size(); ++i) {
    const auto [from, number] = points[i];
    const Point to = points[(i + 1) % points.size()].first;
    const double bulge = drawing.polygons[polygon][number].bulge;
    const bool is_straight = std::abs(bulge) * Length(to - from) / 2 < kNothingMm;
    sides.push_back(ArcThrough(from, to, is_straight ? 0 : 4 * std::atan(bulge)));
    if (sides.back().radius <= kLargestRadiusMm) continue;
    rejection.Add(
        FaultAt(drawing.Path(polygon, number, "bulge"), Reason::kOutOfRange,
                fmt::format("is {}, which gives a radius of {:.0f} mm to the side", bulge,
                            sides.back().radius),
                from, fmt::format(", but a radius must be at most {:.0f} mm", kLargestRadiusMm)));
  }
  return sides;
}

bool LiesOnOneLine(const Path& sides) {
  if (std::ranges::any_of(sides, &Edge::IsArc)) return false;
  if (sides.size() < 3) return true;
  const auto furthest_from = [&](Point end) {
    return std::ranges::max(sides, {}, [end](const Edge& side) { return Length(side.from - end); })
        .from;
  };
  const Point end = furthest_from(sides[0].from);
  const Edge line{end, furthest_from(end)};
  return std::ranges::all_of(
      sides, [&](const Edge& side) { return Distance(side.from, line) < kNothingMm; });
}

Ring PolygonRing(const Drawing& drawing, size_t polygon, Rejection& rejection,
                 const Checkpoint& checkpoint) {
  const size_t faults = rejection.count();
  RejectLostBulges(drawing, polygon, rejection);
  const Path sides = SidesOf(drawing, polygon, rejection);
  if (rejection.count() > faults) return {};

  Ring ring;
  if (!LiesOnOneLine(sides)) {
    const Loop loop = WithShortArcs(sides);
    if (const std::optional<Point> place = WhereTouchesItself(loop, checkpoint)) {
      rejection.Add(FaultAt(drawing.Path(polygon), Reason::kCrossesItself,
                            "crosses or touches itself", *place));
      return {};
    }
    const Ring drawn = RingOf(sides, polygon);
    ring = Simplified(MomentsOf(loop).area < 0 ? ReversedRing(drawn) : drawn);
  }
  if (ring.empty()) {
    rejection.Add(FaultAt(drawing.Path(polygon), Reason::kNoArea, "has no area",
                          drawing.polygons[polygon][0].at,
                          "; it needs three points that are not on one line, or two and an arc"));
  }
  return ring;
}

}  // namespace

std::vector<Ring> FiguresOf(const Drawing& drawing, Rejection& rejection,
                            const Checkpoint& checkpoint) {
  std::vector<Ring> figures;
  figures.reserve(drawing.FigureCount());
  for (size_t i = 0; i < drawing.polygons.size(); ++i) {
    figures.push_back(PolygonRing(drawing, i, rejection, checkpoint));
  }
  for (const DrawnCircle& circle : drawing.circles) {
    figures.push_back(RingOf({WholeCircle(circle.centre, circle.Radius())}, figures.size()));
  }
  return figures;
}

}  // namespace mechc::custom

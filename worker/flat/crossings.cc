#include "worker/flat/crossings.h"

#include "core/geometry/distance.h"
#include "worker/flat/declined.h"

namespace mechc::worker::flat {
namespace {

using Meetings = absl::InlinedVector<Point, 4>;

// Two whole lines or circles cross at `middle` plus and minus `half_chord`. If `gap` is positive,
// they miss each other by that much near `middle`.
struct Chord {
  double gap;
  Point middle;
  Point half_chord{};
};

Chord ChordOfLineAndCircle(const Edge& line, const Edge& arc) {
  const Point way = Unit(line.to - line.from);
  const Point foot = line.from + way * Dot(arc.centre - line.from, way);
  const double height = Length(foot - arc.centre);
  const double square = (arc.radius - height) * (arc.radius + height);
  return {height - arc.radius, foot, way * std::sqrt(std::max(square, 0.0))};
}

Chord ChordOfCircles(const Edge& a, const Edge& b) {
  const double apart = Length(b.centre - a.centre);
  const Point way = (b.centre - a.centre) / apart;
  const double gap = std::max(apart - a.radius - b.radius, std::abs(a.radius - b.radius) - apart);
  const double along = (apart + (a.radius - b.radius) * (a.radius + b.radius) / apart) / 2;
  if (gap > -kWeldMm) return {gap, a.centre + way * std::copysign(a.radius, along)};
  const double square = (a.radius - along) * (a.radius + along);
  return {gap, a.centre + way * along, Left(way) * std::sqrt(std::max(square, 0.0))};
}

Meetings CrossingsOfCarriers(const Edge& a, const Edge& b) {
  if (!a.IsArc() && !b.IsArc()) {
    const double turn = Cross(a.to - a.from, b.to - b.from);
    if (turn == 0) return {};
    return {a.PointAt(Cross(b.from - a.from, b.to - b.from) / turn)};
  }
  if (a.IsArc() && b.IsArc() && Length(a.centre - b.centre) < kWeldMm) return {};
  const auto [gap, middle, half_chord] = !a.IsArc()   ? ChordOfLineAndCircle(a, b)
                                         : !b.IsArc() ? ChordOfLineAndCircle(b, a)
                                                      : ChordOfCircles(a, b);
  if (std::abs(gap) < kWeldMm) return {middle};
  if (std::abs(gap) < kApartMm && std::max(Distance(middle, a), Distance(middle, b)) < kApartMm)
    throw Declined(kNearMiss);
  if (gap > 0) return {};
  return {middle - half_chord, middle + half_chord};
}

}  // namespace

Meetings MeetingsOf(const Edge& a, const Edge& b) {
  Meetings meetings;
  const auto try_end = [&](Point end, const Edge& other) {
    const double distance = Distance(end, other);
    if (distance >= kApartMm) return;
    if (distance > kWeldMm) throw Declined(kNearMiss);
    meetings.push_back(end);
  };
  for (const Point end : {a.from, a.to}) try_end(end, b);
  for (const Point end : {b.from, b.to}) try_end(end, a);
  if (!meetings.empty() && !a.IsArc() && !b.IsArc()) return meetings;
  for (const Point point : CrossingsOfCarriers(a, b)) {
    if (std::max(Distance(point, a), Distance(point, b)) < kWeldMm) meetings.push_back(point);
  }
  return meetings;
}

}  // namespace mechc::worker::flat

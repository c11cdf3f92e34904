#include "core/geometry/rounding.h"

#include <algorithm>
#include <limits>

namespace mechc {

RoundablePolygon::RoundablePolygon(const Polygon& polygon) {
  corners_.reserve(polygon.size());
  Point inward = Unit(polygon.front() - polygon.back());
  for (size_t i = 0; i < polygon.size(); ++i) {
    const Point side = polygon[(i + 1) % polygon.size()] - polygon[i];
    const double length = Length(side);
    const Point onward = side / length;
    const double cos = Dot(inward, onward);
    const double sin = Cross(inward, onward);
    const double tan_half_turn = TanOfHalf(cos, sin);
    corners_.push_back({.at = polygon[i],
                        .onward = onward,
                        .side_length = length,
                        .turn = 2 * std::atan(tan_half_turn),
                        .bite = std::abs(tan_half_turn)});
    inward = onward;
  }
}

double RoundablePolygon::LargestConvexRadius() const { return StepsThatFit({}, {.convex = 1}); }

double RoundablePolygon::LargestConcaveRadius(double convex_radius) const {
  return StepsThatFit({.convex = convex_radius}, {.concave = 1});
}

double RoundablePolygon::StepsThatFit(Radii base, Radii step) const {
  double steps = std::numeric_limits<double>::infinity();
  const Corner* start = &corners_.back();
  for (const Corner& end : corners_) {
    const double room = start->side_length - start->Taken(base) - end.Taken(base);
    const double per_step = start->Taken(step) + end.Taken(step);
    if (per_step > 0) steps = std::min(steps, room > kToleranceMm ? room / per_step : 0);
    start = &end;
  }
  return steps;
}

template <typename RadiusOf>
Loop RoundablePolygon::RoundedBy(RadiusOf radius_of) const {
  const auto taken_by = [&](const Corner& corner) { return corner.bite * radius_of(corner); };
  Loop loop;
  loop.reserve(2 * corners_.size());
  const Corner* previous = &corners_.back();
  for (const Corner& corner : corners_) {
    const bool is_sharp = taken_by(corner) <= kToleranceMm;
    const double taken = is_sharp ? 0 : taken_by(corner);
    const Point arc_start = corner.at - previous->onward * taken;
    if (previous->side_length - taken_by(*previous) - taken > kToleranceMm) {
      loop.push_back({.from = {}, .to = arc_start});
    }
    if (!is_sharp) {
      const double radius = radius_of(corner);
      loop.push_back(
          {.from = {},
           .to = corner.at + corner.onward * taken,
           .centre = arc_start + Left(previous->onward) * std::copysign(radius, corner.turn),
           .radius = radius,
           .sweep = corner.turn});
    }
    previous = &corner;
  }

  // Starts are copied from ends, so that the loop closes exactly even where something was left out.
  Point end = loop.back().to;
  for (Edge& edge : loop) {
    edge.from = end;
    end = edge.to;
  }
  return loop;
}

Loop RoundablePolygon::Rounded(Radii radii) const {
  return RoundedBy([radii](const Corner& corner) { return corner.Radius(radii); });
}

Loop RoundablePolygon::RoundedEach(const std::vector<double>& radii) const {
  return RoundedBy([&](const Corner& corner) { return radii[&corner - corners_.data()]; });
}

}  // namespace mechc

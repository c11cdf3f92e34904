#include "core/section/custom/given_radii.h"

#include <fmt/format.h>

#include "core/geometry/fillets.h"
#include "core/section/custom/gaps.h"

namespace mechc::custom {
namespace {

std::vector<Corner> CornersOf(std::span<const Ring> rings) {
  std::vector<Corner> corners;
  for (size_t ring = 0; ring < rings.size(); ++ring) {
    const Side* before = &rings[ring].back();
    for (size_t side = 0; side < rings[ring].size(); ++side) {
      if (TurnBetween(before->edge, rings[ring][side].edge) != 0) corners.push_back({ring, side});
      before = &rings[ring][side];
    }
  }
  return corners;
}

Loop PlacesOf(const std::vector<Corner>& corners, std::span<const Ring> rings) {
  return Mapped(corners, [&](Corner corner) {
    const Point place = rings[corner.ring][corner.side].edge.from;
    return Edge{place, place};
  });
}

}  // namespace

std::vector<RoundedPoint> RoundedPointsOf(const Drawing& drawing, size_t polygon) {
  std::vector<RoundedPoint> points;
  for (size_t point = 0; point < drawing.polygons[polygon].size(); ++point) {
    if (drawing.polygons[polygon][point].radius_mm) points.push_back({polygon, point});
  }
  return points;
}

void GiveRadius(Corner corner, RoundedPoint point, const Drawing& drawing, GivenRadii& radii,
                Rejection& rejection) {
  const double value = RadiusOf(point, drawing);
  GivenRadius& given = radii.emplace(corner, GivenRadius{value}).first->second;
  if (std::abs(given.value - value) <= kToleranceMm) return given.points.push_back(point);
  const RoundedPoint first = given.points.front();
  rejection.Add(
      FaultAt(drawing.Path(point.polygon, point.point, "radius_mm"), Reason::kConflict,
              fmt::format("is {} for the corner", value), PlaceOf(point, drawing),
              fmt::format(", where {} is {}; leave one out",
                          drawing.Path(first.polygon, first.point, "radius_mm"), given.value)));
}

CornerFinder::CornerFinder(std::span<const Ring> rings)
    : corners_(CornersOf(rings)), places_(PlacesOf(corners_, rings)), tree_({&places_, 1}) {}

CornerFinder::CornerFinder(const Combination& combined) : CornerFinder(combined.rings) {
  reach_ += kGapsToCorner * combined.widest_gap;
}

std::optional<Corner> CornerFinder::Find(Point point) const {
  double reach = reach_;
  std::optional<Corner> nearest;
  tree_.ForEachNear({point, point}, reach, [&](const EdgeTree::Item& item) {
    const double distance = Length(item.edge->from - point);
    if (distance >= reach) return;
    reach = distance;
    nearest = corners_[item.index];
  });
  return nearest;
}

}  // namespace mechc::custom

#pragma once

#include <map>

#include "core/geometry/edge_tree.h"
#include "core/section/custom/combine.h"

// The radii that a drawing's points give, and the corners that they fall on.
namespace mechc::custom {

// A point of a drawing that has a radius.
struct RoundedPoint {
  size_t polygon;
  size_t point;

  friend auto operator<=>(RoundedPoint, RoundedPoint) = default;
};

// Where a side starts, in a list of rings.
struct Corner {
  size_t ring;
  size_t side;

  friend auto operator<=>(Corner, Corner) = default;
};

// A corner's radius, and the points of the drawing that give it.
struct GivenRadius {
  double value;
  std::vector<RoundedPoint> points{};
};

using GivenRadii = std::map<Corner, GivenRadius>;

inline Point PlaceOf(RoundedPoint point, const Drawing& drawing) {
  return drawing.polygons[point.polygon][point.point].at;
}

inline double RadiusOf(RoundedPoint point, const Drawing& drawing) {
  return std::max(drawing.polygons[point.polygon][point.point].radius_mm.value(), 0.0);
}

std::vector<RoundedPoint> RoundedPointsOf(const Drawing& drawing, size_t polygon);

// Gives the corner this point's radius, or rejects the point if the corner has another.
void GiveRadius(Corner corner, RoundedPoint point, const Drawing& drawing, GivenRadii& radii,
                Rejection& rejection);

// Finds the corner that a drawn point lies on. A smooth joint between sides is no corner.
class CornerFinder {
 public:
  explicit CornerFinder(std::span<const Ring> rings);

  // A point that misses a corner only as a solid may miss another lies on it too.
  explicit CornerFinder(const Combination& combined);

  // Its tree points into it.
  CornerFinder(const CornerFinder&) = delete;
  CornerFinder& operator=(const CornerFinder&) = delete;

  std::optional<Corner> Find(Point point) const;

 private:
  std::vector<Corner> corners_;
  Loop places_;  // Of the corners, as edges of no length.
  EdgeTree tree_;
  // Welding moves a point by up to kNothingMm, and so does dropping a tiny side.
  double reach_ = 2 * kNothingMm;
};

}  // namespace mechc::custom

#pragma once

#include <map>

#include "core/geometry/edge_tree.h"
#include "core/section/custom/combine.h"

// This matches the radii that a drawing's points give to the corners that those points lie on.
namespace mechc::custom {

// This identifies a point of a drawing that has a radius.
struct RoundedPoint {
  size_t polygon;
  size_t point;

  friend auto operator<=>(RoundedPoint, RoundedPoint) = default;
};

// A corner is identified by the side that starts at it, in a list of rings.
struct Corner {
  size_t ring;
  size_t side;

  friend auto operator<=>(Corner, Corner) = default;
};

// Several points of the drawing may lie on one corner, and give it the same radius.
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

  // This finder also accepts a point that misses a corner because a gap there was filled.
  explicit CornerFinder(const Combination& combined);

  // It cannot be copied, because `tree_` points into `places_`.
  CornerFinder(const CornerFinder&) = delete;
  CornerFinder& operator=(const CornerFinder&) = delete;

  std::optional<Corner> Find(Point point) const;

 private:
  std::vector<Corner> corners_;
  Loop places_;  // Each corner is stored as an edge of no length.
  EdgeTree tree_;
  // Welding moves a point by up to kNothingMm, and so does dropping a tiny side.
  double reach_ = 2 * kNothingMm;
};

}  // namespace mechc::custom

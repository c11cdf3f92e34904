#pragma once

#include <algorithm>
#include <limits>

#include "core/geometry/point.h"

// Axis-aligned bounding boxes in the plane.
namespace mechc {

// A box is empty until it includes a point.
struct Box {
  static constexpr double kFar = std::numeric_limits<double>::infinity();

  Point min{kFar, kFar};
  Point max{-kFar, -kFar};

  void Include(Point point) {
    min = {std::min(min.x, point.x), std::min(min.y, point.y)};
    max = {std::max(max.x, point.x), std::max(max.y, point.y)};
  }

  void Include(const Box& other) {
    Include(other.min);
    Include(other.max);
  }

  Point Size() const { return max - min; }
  Point Centre() const { return (min + max) / 2; }
};

// Returns zero if the boxes overlap.
inline double SquaredDistance(const Box& a, const Box& b) {
  const Point gap{std::max({a.min.x - b.max.x, b.min.x - a.max.x, 0.0}),
                  std::max({a.min.y - b.max.y, b.min.y - a.max.y, 0.0})};
  return Dot(gap, gap);
}

}  // namespace mechc

#pragma once

#include <map>
#include <optional>

#include "core/geometry/effort.h"
#include "core/section/custom/ring.h"

// Closing the gaps under kNothingMm, which exact booleans would keep.
namespace mechc::custom {

// Points, of which no two are within kNothingMm.
class Welds {
 public:
  // The one that stands for this point: itself, if there is none yet.
  Point Add(Point point);

  std::optional<Point> Find(Point point) const;

  const auto& points() const { return points_; }

 private:
  using Cell = std::pair<int64_t, int64_t>;

  static Cell CellOf(Point point);

  std::multimap<Cell, Point> points_;
};

// These bound the time and memory of the booleans, which could otherwise grow as the square of the
// points.
inline constexpr size_t kMostCrossings = 50000;
inline constexpr size_t kMostSidesAtAPoint = 200;

// The same sides, which must be lines and short arcs, made to meet exactly wherever they all but
// do. Each is led through the ends of others that lie on it, and through the places where it grazes
// an arc. Sides that coincide become one, or none. Throws TooIntricate.
std::vector<Side> Welded(std::vector<Side> sides, const Checkpoint& checkpoint);

}  // namespace mechc::custom

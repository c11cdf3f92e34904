#pragma once

#include <map>
#include <optional>

#include "core/geometry/effort.h"
#include "core/section/custom/ring.h"

// Welding closes the gaps under kNothingMm, which exact booleans would otherwise keep.
namespace mechc::custom {

// This is a set of points in which no two are within kNothingMm of each other.
class Welds {
 public:
  // Returns the stored point within kNothingMm of this one. If there is none, it stores this one.
  Point Add(Point point);

  std::optional<Point> Find(Point point) const;

  const auto& points() const { return points_; }

 private:
  using Cell = std::pair<int64_t, int64_t>;

  static Cell CellOf(Point point);

  std::multimap<Cell, Point> points_;
};

// These bound the time and memory of the booleans, which could grow as the square of the points.
inline constexpr size_t kMostCrossings = 50000;
inline constexpr size_t kMostSidesAtAPoint = 200;

// Sides that coincide are either merged, or all kept, next to each other and with the same edge.
enum class Coincident { kMerge, kKeep };

// Makes the sides meet exactly wherever they almost meet. They must be lines and short arcs. Each
// is split at the ends of others that lie on it, and at the places where it grazes an arc. Merged
// sides become one, or cancel. Throws TooIntricate.
std::vector<Side> Welded(std::vector<Side> sides, const Checkpoint& checkpoint,
                         Coincident coincident = Coincident::kMerge);

}  // namespace mechc::custom

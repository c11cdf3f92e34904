#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/geometry/loop.h"

// The constrained Delaunay triangulation of polygons. The same points always give the same list.
namespace mechc {

// A triangle is the indices of three vertices, counter-clockwise as seen from outside.
using Triangle = std::array<uint32_t, 3>;

// A constraint is a line between two vertices that no triangle may cross.
struct Constraint {
  uint32_t from;
  uint32_t to;
  bool is_two_sided = false;  // If so, its right is filled as well as its left.
};

// Fills the region to the left of the constraints. Vertices are numbered through `ends`, then
// through `inner`. Points of `inner` that are not strictly inside are left unused. Throws
// TooIntricate if constraints cross, or touch anywhere but at a vertex that they share.
std::vector<Triangle> Triangulate(const std::vector<Point>& ends,
                                  const std::vector<Constraint>& constraints,
                                  const std::vector<Point>& inner);

// Fills the region to the left of the polygons, whose vertices are numbered in order.
std::vector<Triangle> Triangulate(const std::vector<Polygon>& polygons);

}  // namespace mechc

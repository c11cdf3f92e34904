#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/geometry/loop.h"

// The constrained Delaunay triangulation of polygons. The same points always give the same list.
namespace mechc {

// A triangle is the indices of three vertices, counter-clockwise as seen from outside.
using Triangle = std::array<uint32_t, 3>;

// Fills the region to the left of the polygons. Vertices are numbered through the polygons in
// order, then through `inner`. Points of `inner` that are not strictly inside are left unused.
// Throws TooIntricate if polygons touch or cross.
std::vector<Triangle> Triangulate(const std::vector<Polygon>& polygons,
                                  const std::vector<Point>& inner = {});

}  // namespace mechc

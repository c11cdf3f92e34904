#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/geometry/loop.h"

namespace mechc {

// Indices of three vertices, counter-clockwise as seen from outside.
using Triangle = std::array<uint32_t, 3>;

// Fills the region to the left of polygons that neither touch nor cross, adding no points. Vertices
// are numbered through the polygons in order. The same polygons give the same list every time.
std::vector<Triangle> Triangulate(const std::vector<Polygon>& polygons);

}  // namespace mechc

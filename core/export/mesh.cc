#include "core/export/mesh.h"

namespace mechc {
namespace {

// With single precision, which moves a point of the largest section by under 0.0004 mm, these two
// stay within the 0.002 mm that we promise.
constexpr double kChordToleranceMm = 0.001;
constexpr double kShortestSideMm = 0.0005;

// The loop as the file will hold it, so that the triangulation is exact for the file's own numbers.
// Points that are all but the same are merged here, and not by a reader, which would tear the mesh.
Polygon SinglePrecisionChords(const Loop& loop) {
  Polygon polygon;
  for (const Point exact : Flatten(loop, kChordToleranceMm)) {
    const Point point{static_cast<float>(exact.x), static_cast<float>(exact.y)};
    if (polygon.empty() || Length(point - polygon.back()) > kShortestSideMm) {
      polygon.push_back(point);
    }
  }
  while (Length(polygon.back() - polygon.front()) <= kShortestSideMm) polygon.pop_back();
  return polygon;
}

}  // namespace

Mesh Extrude(const Shape& shape, double length) {
  std::vector<Polygon> polygons;
  shape.ForEachLoop([&](const Loop& loop) { polygons.push_back(SinglePrecisionChords(loop)); });

  // Each point of the section gives two vertices.
  const auto bottom = [](uint32_t point) { return 2 * point; };
  const auto top = [](uint32_t point) { return 2 * point + 1; };
  Mesh mesh;
  uint32_t first = 0;
  for (const Polygon& polygon : polygons) {
    const auto count = static_cast<uint32_t>(polygon.size());
    for (uint32_t i = 0; i < count; ++i) {
      const auto x = static_cast<float>(polygon[i].x);
      const auto y = static_cast<float>(polygon[i].y);
      mesh.vertices.push_back({x, y, 0});
      mesh.vertices.push_back({x, y, static_cast<float>(length)});
      const uint32_t from = first + i;
      const uint32_t to = first + (i + 1) % count;
      mesh.triangles.push_back({bottom(from), bottom(to), top(to)});
      mesh.triangles.push_back({bottom(from), top(to), top(from)});
    }
    first += count;
  }
  for (const auto& [a, b, c] : Triangulate(polygons)) {
    mesh.triangles.push_back({top(a), top(b), top(c)});
    mesh.triangles.push_back({bottom(a), bottom(c), bottom(b)});
  }
  return mesh;
}

}  // namespace mechc

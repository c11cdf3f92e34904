#include "core/export/mesh.h"

#include <fmt/format.h>

#include "core/geometry/effort.h"
#include "core/geometry/moments.h"

namespace mechc {
namespace {

// Each of the first two, added to the rounding to single precision, stays within the promised 0.002
// mm. A shorter side might round to nothing or be merged by a reader, and tear the mesh.
constexpr double kChordToleranceMm = 0.001;
constexpr double kShortestSideMm = 0.0008;
constexpr double kMostRoundingMm = 0.0007;  // Rounding stays under this up to 16 m from the origin.

// An STL file with this many points takes 20 MB.
constexpr size_t kMostPoints = 100000;

// This is half of the promised relative error in volume. The rest is left for single precision.
constexpr double kAreaTolerance = 1e-4;

// Returns how far a chord may lie from its arc. It is less where long arcs bound little material.
// The area that a chord cuts off is two thirds of its length times that distance.
double ChordTolerance(const Shape& shape) {
  double area = 0;
  double arc_length = 0;
  shape.ForEachLoop([&](const Loop& loop) {
    area += MomentsOf(loop).area;
    for (const Edge& edge : loop) arc_length += edge.radius * std::abs(edge.sweep);
  });
  const double may_cut_off = kAreaTolerance * area;
  const double wanted = may_cut_off / std::max(arc_length * 2 / 3, may_cut_off / kChordToleranceMm);
  // Chords that are finer than single precision would only make the file larger.
  const Point size = Bounds(shape).Size();
  const double finest = std::max(size.x, size.y) * std::numeric_limits<float>::epsilon() / 2;
  return std::min(std::max(wanted, finest), kChordToleranceMm);
}

Point InSinglePrecision(Point point) {
  const Point rounded{static_cast<float>(point.x), static_cast<float>(point.y)};
  if (Length(rounded - point) > kMostRoundingMm) {
    throw TooIntricate("lies too far from the origin for the single precision of a mesh", point);
  }
  return rounded;
}

// Returns the loops rounded as in the file, so the triangulation is exact for the file's numbers.
std::vector<Polygon> SinglePrecisionChords(const Shape& shape) {
  const double tolerance = ChordTolerance(shape);
  std::vector<Polygon> polygons;
  size_t count = 0;
  WithoutSlivers(shape, kShortestSideMm).ForEachLoop([&](const Loop& loop) {
    Polygon& polygon = polygons.emplace_back();
    for (const Edge& edge : loop) {
      for (const Point point : Flatten({&edge, 1}, tolerance, kShortestSideMm)) {
        polygon.push_back(InSinglePrecision(point));
        if (++count > kMostPoints) {
          throw TooIntricate(fmt::format("needs more than {} points in a mesh", kMostPoints));
        }
      }
    }
  });
  return polygons;
}

}  // namespace

Mesh Extrude(const Shape& shape, double length) {
  const std::vector<Polygon> polygons = SinglePrecisionChords(shape);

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

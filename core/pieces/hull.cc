#include "core/pieces/hull.h"

#include <algorithm>

#include "core/geometry/point.h"

namespace mechc::pieces {
namespace {

using part::Xyz;

// Returns the face through three points, or no corners if there are points on both of its sides.
// A face of more corners is returned only for its first three.
std::vector<size_t> FaceThrough(std::span<const Xyz> points, const std::array<size_t, 3>& three) {
  const Xyz origin = points[three[0]];
  Xyz normal = (points[three[1]] - origin).Cross(points[three[2]] - origin).Unit();
  std::vector<size_t> face;
  double side = 0;
  for (size_t i = 0; i < points.size(); ++i) {
    const double height = normal.Dot(points[i] - origin);
    if (std::abs(height) < kToleranceMm) {
      face.push_back(i);
    } else if (height * side < 0) {
      return {};
    } else {
      side = height;
    }
  }
  if (face.size() < 3 || !std::equal(three.begin(), three.end(), face.begin())) return {};
  if (side > 0) normal = normal * -1;
  std::sort(face.begin() + 1, face.end(), [&](size_t a, size_t b) {
    return (points[a] - origin).Cross(points[b] - origin).Dot(normal) > 0;
  });
  return face;
}

}  // namespace

// A joint has a few dozen points, so every three are simply tried.
std::vector<std::vector<size_t>> HullOf(std::span<const Xyz> points) {
  std::vector<std::vector<size_t>> faces;
  for (size_t a = 0; a < points.size(); ++a) {
    for (size_t b = a + 1; b < points.size(); ++b) {
      for (size_t c = b + 1; c < points.size(); ++c) {
        if (std::vector<size_t> face = FaceThrough(points, {a, b, c}); !face.empty())
          faces.push_back(std::move(face));
      }
    }
  }
  return faces;
}

}  // namespace mechc::pieces

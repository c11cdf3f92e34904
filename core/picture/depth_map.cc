#include "core/picture/depth_map.h"

#include <algorithm>

#include <Eigen/Geometry>

namespace mechc {

using Eigen::Vector3d;

DepthMap::DepthMap(int side, const std::vector<Vector3d>& vertices,
                   const std::vector<Triangle>& triangles)
    : side_(side), nearest_(static_cast<size_t>(side) * side, kNothing) {
  planes_.reserve(triangles.size());
  for (const auto& [a, b, c] : triangles) {
    const Vector3d normal = (vertices[b] - vertices[a]).cross(vertices[c] - vertices[a]);
    planes_.emplace_back(Vector3d(-normal.x(), -normal.y(), normal.dot(vertices[a])) / normal.z());
    if (normal.z() <= kEdgeOn * normal.norm()) continue;
    Fill(static_cast<int32_t>(planes_.size() - 1), {vertices[a], vertices[b], vertices[c]});
  }
}

double DepthMap::DepthOf(int32_t triangle, double x, double y) const {
  return planes_[triangle].dot(Vector3d(x, y, 1));
}

// It fills row by row, so that a long thin triangle costs only the pixels that it covers.
void DepthMap::Fill(int32_t triangle, std::array<Vector3d, 3> corners) {
  std::ranges::sort(corners, {}, [](const Vector3d& corner) { return corner.y(); });
  const auto& [low, middle, high] = corners;
  const auto first_pixel_past = [this](double place) {
    return static_cast<int>(std::clamp<double>(std::ceil(place - 0.5), 0, side_));
  };
  for (int row = first_pixel_past(low.y()); row < first_pixel_past(high.y()); ++row) {
    const double y = row + 0.5;
    const auto crossing = [y](const Vector3d& from, const Vector3d& to) {
      return from.x() + (to.x() - from.x()) * (y - from.y()) / (to.y() - from.y());
    };
    const auto [left, right] = std::minmax(
        {crossing(low, high), y < middle.y() ? crossing(low, middle) : crossing(middle, high)});
    for (int column = first_pixel_past(left), end = first_pixel_past(right); column < end;
         ++column) {
      int32_t& nearest = nearest_[static_cast<size_t>(row) * side_ + column];
      const double x = column + 0.5;
      if (nearest == kNothing || DepthOf(triangle, x, y) > DepthOf(nearest, x, y)) {
        nearest = triangle;
      }
    }
  }
}

// Each of the four pixels around the point is judged by its triangle's plane at the point itself.
// The pixel's own depth would hide the edges of a steep face behind that same face.
bool DepthMap::IsVisible(const Vector3d& point) const {
  constexpr double kSlackPixels = 0.5;
  const auto pixel = [this](double place) {
    return std::clamp(static_cast<int>(place), 0, side_ - 1);
  };
  for (const double y : {point.y() - 0.5, point.y() + 0.5}) {
    for (const double x : {point.x() - 0.5, point.x() + 0.5}) {
      const int32_t nearest = nearest_[static_cast<size_t>(pixel(y)) * side_ + pixel(x)];
      if (nearest == kNothing) return true;
      if (DepthOf(nearest, point.x(), point.y()) <= point.z() + kSlackPixels) return true;
    }
  }
  return false;
}

}  // namespace mechc

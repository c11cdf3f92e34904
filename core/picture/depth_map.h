#pragma once

#include <vector>

#include <Eigen/Core>

#include "core/geometry/triangulation.h"

// A depth map records which triangle is nearest the viewer at each pixel of a square picture.
// Points are in pixels, with x to the right, y up, and z toward the viewer.
namespace mechc {

class DepthMap {
 public:
  static constexpr int32_t kNothing = -1;
  // A triangle whose unit normal has no more z than this does not face the viewer.
  static constexpr double kEdgeOn = 1e-6;

  // Triangles that face away are left out, since the mesh is closed.
  DepthMap(int side, const std::vector<Eigen::Vector3d>& vertices,
           const std::vector<Triangle>& triangles);

  // Returns a triangle's index or kNothing for each pixel, by rows from the bottom.
  const std::vector<int32_t>& nearest() const { return nearest_; }

  // Returns whether nothing hides the point, to within about a pixel.
  bool IsVisible(const Eigen::Vector3d& point) const;

 private:
  void Fill(int32_t triangle, std::array<Eigen::Vector3d, 3> corners);
  double DepthOf(int32_t triangle, double x, double y) const;

  int side_;
  // A triangle's z is the dot product of its entry with (x, y, 1).
  std::vector<Eigen::Vector3d> planes_;
  std::vector<int32_t> nearest_;
};

}  // namespace mechc

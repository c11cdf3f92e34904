#pragma once

#include <vector>

#include <Eigen/Geometry>

#include "core/export/mesh.h"

// A surface holds what all views of a mesh need, so that it is computed once.
namespace mechc {

// A mesh edge has its two vertices, and the triangles on its two sides.
struct MeshEdge {
  std::pair<uint32_t, uint32_t> ends;
  size_t one;
  size_t other;
};

struct Surface {
  static Surface Of(const Mesh& mesh);

  // Adds a copy of another surface, which may be moved, turned and enlarged.
  void Add(const Surface& other, const Eigen::Affine3d& place);

  std::vector<Eigen::Vector3d> vertices;
  std::vector<Triangle> triangles;
  std::vector<Eigen::Vector3d> normals;  // There is one for each triangle.
  std::vector<MeshEdge> edges;
  Eigen::AlignedBox3d bounds;
};

}  // namespace mechc

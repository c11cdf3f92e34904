#include "core/picture/surface.h"

#include <algorithm>

namespace mechc {

Surface Surface::Of(const Mesh& mesh) {
  Surface surface;
  auto& [vertices, triangles, normals, edges, bounds] = surface;
  triangles = mesh.triangles;
  for (const auto& [x, y, z] : mesh.vertices) bounds.extend(vertices.emplace_back(x, y, z));
  std::vector<std::pair<std::pair<uint32_t, uint32_t>, size_t>> sides;
  for (const auto& [a, b, c] : triangles) {
    for (const auto& [from, to] : {std::pair{a, b}, {b, c}, {c, a}}) {
      sides.emplace_back(std::minmax(from, to), normals.size());
    }
    normals.push_back((vertices[b] - vertices[a]).cross(vertices[c] - vertices[a]).normalized());
  }
  std::ranges::sort(sides);
  for (size_t i = 0; i + 1 < sides.size(); i += 2) {
    edges.push_back({sides[i].first, sides[i].second, sides[i + 1].second});
  }
  return surface;
}

void Surface::Add(const Surface& other, const Eigen::Affine3d& place) {
  const auto first = static_cast<uint32_t>(vertices.size());
  for (const auto& [ends, one, another] : other.edges) {
    edges.push_back({{first + ends.first, first + ends.second},
                     triangles.size() + one,
                     triangles.size() + another});
  }
  for (const Eigen::Vector3d& vertex : other.vertices)
    bounds.extend(vertices.emplace_back(place * vertex));
  for (const auto& [a, b, c] : other.triangles)
    triangles.push_back({first + a, first + b, first + c});
  for (const Eigen::Vector3d& normal : other.normals)
    normals.push_back((place.linear() * normal).normalized());
}

}  // namespace mechc

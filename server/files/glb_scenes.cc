#include "server/files/glb_scenes.h"

#include <algorithm>

#include "core/export/glb.h"

namespace mechc::server {

std::string GlbOf(const Mesh& mesh, const std::string& name) {
  std::vector<float> positions;
  std::vector<uint32_t> corners;
  for (const Mesh::Vertex& vertex : mesh.vertices)
    positions.insert(positions.end(), vertex.begin(), vertex.end());
  for (const Triangle& triangle : mesh.triangles)
    corners.insert(corners.end(), triangle.begin(), triangle.end());
  return WriteGlb({name, positions, {}, corners, {{name, {{name, mesh.triangles.size()}}}}});
}

std::string GlbOf(const v1::DisplayMesh& mesh, const v1::PartReport& report,
                  const std::string& name) {
  const auto all = [](const auto& field) { return std::span(field.data(), field.size()); };
  GlbScene scene{name, all(mesh.positions_mm()), all(mesh.normals()), all(mesh.triangles()), {}};
  const auto& faces = mesh.triangle_faces();
  for (uint32_t place = 0; const v1::Face& face : report.faces()) {
    const std::string& body = face.has_body() ? face.body() : name;
    if (scene.nodes.empty() || scene.nodes.back().name != body) scene.nodes.push_back({body, {}});
    const size_t end = std::ranges::upper_bound(faces, place++) - faces.begin();
    scene.nodes.back().primitives.push_back({face.id(), end});
  }
  return WriteGlb(scene);
}

}  // namespace mechc::server

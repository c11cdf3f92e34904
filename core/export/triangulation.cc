// CGAL is slow to compile, so it stays in this file.

#include "core/export/triangulation.h"

#include <algorithm>
#include <stdexcept>

#include <CGAL/Constrained_Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Triangulation_face_base_with_info_2.h>
#include <CGAL/Triangulation_vertex_base_with_info_2.h>

namespace mechc {
namespace {

struct FaceMark {
  bool is_taken = false;
};

using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;
using Vertex = CGAL::Triangulation_vertex_base_with_info_2<uint32_t, Kernel>;
using Face = CGAL::Constrained_triangulation_face_base_2<
    Kernel, CGAL::Triangulation_face_base_with_info_2<FaceMark, Kernel>>;
using Delaunay =
    CGAL::Constrained_Delaunay_triangulation_2<Kernel,
                                               CGAL::Triangulation_data_structure_2<Vertex, Face>,
                                               CGAL::No_constraint_intersection_tag>;
using Side = std::pair<Delaunay::Vertex_handle, Delaunay::Vertex_handle>;

std::vector<Side> InsertPolygons(const std::vector<Polygon>& polygons, Delaunay& delaunay) {
  std::vector<Delaunay::Vertex_handle> vertices;
  std::vector<Side> sides;
  Delaunay::Face_handle nearby;
  for (const Polygon& polygon : polygons) {
    const size_t first = vertices.size();
    for (const Point point : polygon) {
      const auto vertex = delaunay.insert({point.x, point.y}, nearby);
      vertex->info() = static_cast<uint32_t>(vertices.size());
      vertices.push_back(vertex);
      nearby = vertex->face();
    }
    for (size_t i = 0; i < polygon.size(); ++i) {
      sides.emplace_back(vertices[first + i], vertices[first + (i + 1) % polygon.size()]);
    }
  }
  if (delaunay.number_of_vertices() != vertices.size()) throw std::logic_error("polygons touch");
  for (const auto& [from, to] : sides) delaunay.insert_constraint(from, to);
  return sides;
}

Delaunay::Face_handle FaceLeftOf(const Side& side, const Delaunay& delaunay) {
  Delaunay::Face_handle face;
  int opposite = 0;
  if (!delaunay.is_edge(side.first, side.second, face, opposite)) {
    throw std::logic_error("a polygon touches a side");
  }
  return face->vertex(Delaunay::ccw(opposite)) == side.first ? face : face->neighbor(opposite);
}

}  // namespace

std::vector<Triangle> Triangulate(const std::vector<Polygon>& polygons) {
  Delaunay delaunay;
  std::vector<Delaunay::Face_handle> to_visit;
  for (const Side& side : InsertPolygons(polygons, delaunay)) {
    to_visit.push_back(FaceLeftOf(side, delaunay));
  }

  std::vector<Triangle> triangles;
  while (!to_visit.empty()) {
    const Delaunay::Face_handle face = to_visit.back();
    to_visit.pop_back();
    if (std::exchange(face->info().is_taken, true)) continue;
    if (delaunay.is_infinite(face)) throw std::logic_error("the polygons bound no region");
    triangles.push_back(
        {face->vertex(0)->info(), face->vertex(1)->info(), face->vertex(2)->info()});
    for (int side = 0; side < 3; ++side) {
      if (!face->is_constrained(side)) to_visit.push_back(face->neighbor(side));
    }
  }

  // CGAL's order can depend on addresses.
  for (Triangle& triangle : triangles) {
    std::ranges::rotate(triangle, std::ranges::min_element(triangle));
  }
  std::ranges::sort(triangles);
  return triangles;
}

}  // namespace mechc

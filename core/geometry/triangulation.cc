// CGAL is slow to compile, so it stays in this file.

#include "core/geometry/triangulation.h"

#include <algorithm>

#include <CGAL/Constrained_Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Spatial_sort_traits_adapter_2.h>
#include <CGAL/Triangulation_face_base_with_info_2.h>
#include <CGAL/Triangulation_vertex_base_with_info_2.h>
#include <CGAL/property_map.h>
#include <CGAL/spatial_sort.h>

#include "core/geometry/effort.h"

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

using Numbered = std::pair<Kernel::Point_2, uint32_t>;

TooIntricate Touches(const Kernel::Point_2& place) {
  return TooIntricate("has detail too fine for a mesh", Point{place.x(), place.y()});
}

// Numbers the points, and sorts them along a space-filling curve so that each insertion is quick.
std::vector<Numbered> SpatiallySorted(const std::vector<Point>& points, size_t first_number) {
  std::vector<Numbered> numbered;
  numbered.reserve(points.size());
  for (const auto [x, y] : points) {
    numbered.emplace_back(Kernel::Point_2(x, y), first_number + numbered.size());
  }
  CGAL::spatial_sort(
      numbered.begin(), numbered.end(),
      CGAL::Spatial_sort_traits_adapter_2<Kernel, CGAL::First_of_pair_property_map<Numbered>>());
  return numbered;
}

std::vector<Side> InsertConstraints(const std::vector<Point>& points,
                                    const std::vector<Constraint>& constraints,
                                    Delaunay& delaunay) {
  std::vector<Delaunay::Vertex_handle> vertices(points.size());
  Delaunay::Face_handle nearby;
  for (const auto& [point, number] : SpatiallySorted(points, 0)) {
    const size_t before = delaunay.number_of_vertices();
    vertices[number] = delaunay.insert(point, nearby);
    if (delaunay.number_of_vertices() == before) throw Touches(point);
    vertices[number]->info() = number;
    nearby = vertices[number]->face();
  }
  if (delaunay.dimension() < 2) throw Touches(vertices[0]->point());

  std::vector<Side> sides = Mapped(constraints, [&](const Constraint& constraint) {
    return Side(vertices[constraint.from], vertices[constraint.to]);
  });
  for (const auto& [from, to] : sides) {
    try {
      delaunay.insert_constraint(from, to);
    } catch (const Delaunay::Intersection_of_constraints_exception&) {
      throw Touches(from->point());
    }
  }
  return sides;
}

void InsertInner(const std::vector<Point>& inner, Delaunay& delaunay) {
  Delaunay::Face_handle face;
  for (const auto& [point, number] : SpatiallySorted(inner, delaunay.number_of_vertices())) {
    Delaunay::Locate_type type{};
    int index = 0;
    face = delaunay.locate(point, type, index, face);
    if (type == Delaunay::FACE || (type == Delaunay::EDGE && !face->is_constrained(index))) {
      const Delaunay::Vertex_handle vertex = delaunay.insert(point, type, face, index);
      vertex->info() = number;
      face = vertex->face();
    }
  }
}

Delaunay::Face_handle FaceLeftOf(const Side& side, const Delaunay& delaunay) {
  Delaunay::Face_handle face;
  int opposite = 0;
  if (!delaunay.is_edge(side.first, side.second, face, opposite))
    throw Touches(side.first->point());
  return face->vertex(Delaunay::ccw(opposite)) == side.first ? face : face->neighbor(opposite);
}

}  // namespace

std::vector<Triangle> Triangulate(const std::vector<Point>& ends,
                                  const std::vector<Constraint>& constraints,
                                  const std::vector<Point>& inner) {
  Delaunay delaunay;
  const std::vector<Side> sides = InsertConstraints(ends, constraints, delaunay);
  InsertInner(inner, delaunay);
  const auto face_right_of = [&](size_t side) {
    return FaceLeftOf({sides[side].second, sides[side].first}, delaunay);
  };
  auto to_visit = Mapped(sides, [&](const Side& side) { return FaceLeftOf(side, delaunay); });
  for (size_t i = 0; i < sides.size(); ++i) {
    if (constraints[i].is_two_sided) to_visit.push_back(face_right_of(i));
  }

  std::vector<Triangle> triangles;
  while (!to_visit.empty()) {
    const Delaunay::Face_handle face = to_visit.back();
    to_visit.pop_back();
    if (std::exchange(face->info().is_taken, true)) continue;
    // The outside is reached only if rounding has turned an outline inside out.
    if (delaunay.is_infinite(face)) throw Touches(sides[0].first->point());
    triangles.push_back(
        {face->vertex(0)->info(), face->vertex(1)->info(), face->vertex(2)->info()});
    for (int side = 0; side < 3; ++side) {
      if (!face->is_constrained(side)) to_visit.push_back(face->neighbor(side));
    }
  }

  // A polygon that lies on the wrong side of another has triangles on both of its sides.
  for (size_t i = 0; i < sides.size(); ++i) {
    if (!constraints[i].is_two_sided && face_right_of(i)->info().is_taken) {
      throw Touches(sides[i].first->point());
    }
  }

  // The triangles are sorted, because CGAL's order can depend on memory addresses.
  for (Triangle& triangle : triangles) {
    std::ranges::rotate(triangle, std::ranges::min_element(triangle));
  }
  std::ranges::sort(triangles);
  return triangles;
}

std::vector<Triangle> Triangulate(const std::vector<Polygon>& polygons) {
  std::vector<Point> ends;
  std::vector<Constraint> constraints;
  for (const Polygon& polygon : polygons) {
    const auto first = static_cast<uint32_t>(ends.size());
    const auto count = static_cast<uint32_t>(polygon.size());
    for (uint32_t i = 0; i < count; ++i) constraints.push_back({first + i, first + (i + 1) % count});
    ends.insert(ends.end(), polygon.begin(), polygon.end());
  }
  return Triangulate(ends, constraints, {});
}

}  // namespace mechc

#include "worker/io/display_mesh.h"

#include <algorithm>

#include <BRepAdaptor_Curve.hxx>
#include <BRep_Tool.hxx>
#include <GCPnts_QuasiUniformAbscissa.hxx>
#include <Poly_PolygonOnTriangulation.hxx>
#include <Poly_Triangulation.hxx>

#include "worker/io/notices.h"
#include "worker/kernel/face_finder.h"
#include "worker/kernel/surfaces.h"

namespace mechc::worker {
namespace {

using Points = std::vector<gp_Pnt>;

// Noise near zero would survive in single precision.
void AddXyz(const gp_XYZ& value, google::protobuf::RepeatedField<float>& list) {
  constexpr double kGridSteps = 1e7;
  for (int axis = 1; axis <= 3; ++axis)
    list.Add(static_cast<float>(std::round(value.Coord(axis) * kGridSteps) / kGridSteps + 0.0));
}

void AddPatch(const TopoDS_Face& face, uint32_t place, v1::DisplayMesh& mesh) {
  TopLoc_Location location;
  const Handle(Poly_Triangulation) patch = BRep_Tool::Triangulation(face, location);
  if (patch.IsNull()) return;
  const auto point_at = [&](int node) { return patch->Node(node).Transformed(location); };
  std::vector<std::optional<uint32_t>> vertices(patch->NbNodes() + 1);
  const std::optional<gp_Dir> flat = FlatNormal(face);
  for (int i = 1; i <= patch->NbTriangles(); ++i) {
    std::array nodes{patch->Triangle(i)(1), patch->Triangle(i)(2), patch->Triangle(i)(3)};
    if (face.Orientation() == TopAbs_REVERSED) std::swap(nodes[1], nodes[2]);
    const gp_Vec across = gp_Vec(point_at(nodes[0]), point_at(nodes[1]))
                              .Crossed({point_at(nodes[0]), point_at(nodes[2])});
    if (across.Magnitude() < kSameMm * kSameMm) continue;
    const gp_XY middle = (patch->UVNode(nodes[0]).XY() + patch->UVNode(nodes[1]).XY() +
                          patch->UVNode(nodes[2]).XY()) /
                         3;
    for (const int node : nodes) {
      if (!vertices[node]) {
        // A tip or a pole has no normal of its own, so each is taken from just inside the triangle.
        const gp_XY at = patch->UVNode(node).XY() * (1 - kSameMm) + middle * kSameMm;
        const auto normal =
            flat ? flat : UnlessUnsound([&] { return NormalAt(face, at.X(), at.Y()); });
        vertices[node] = mesh.positions_mm_size() / 3;
        AddXyz(point_at(node).XYZ(), *mesh.mutable_positions_mm());
        AddXyz(normal.value_or(across).XYZ(), *mesh.mutable_normals());
      }
      mesh.add_triangles(vertices[node].value());
    }
    mesh.add_triangle_faces(place);
  }
}

// These are the mesh's own points, unless the edge was split before it was meshed.
Points PointsOfEdge(const TopoDS_Edge& edge) {
  constexpr int kPointsIfSplit = 65;
  Handle(Poly_PolygonOnTriangulation) polygon;
  Handle(Poly_Triangulation) patch;
  TopLoc_Location location;
  BRep_Tool::PolygonOnTriangulation(edge, polygon, patch, location);
  Points points;
  if (!polygon.IsNull()) {
    for (const int node : polygon->Nodes())
      points.push_back(patch->Node(node).Transformed(location));
    return points;
  }
  const BRepAdaptor_Curve curve(edge);
  const GCPnts_QuasiUniformAbscissa places(curve, kPointsIfSplit);
  for (int i = 1; i <= places.NbPoints(); ++i) points.push_back(curve.Value(places.Parameter(i)));
  return points;
}

// Joins lines end to end, each time taking the one that starts or ends nearest an end so far.
Points Joined(std::vector<Points> lines) {
  Points whole = std::move(lines.back());
  for (lines.pop_back(); !lines.empty();) {
    const auto gap = [&](const Points& line) {
      return std::min(whole.back().Distance(line.front()), whole.back().Distance(line.back()));
    };
    const double ahead = gap(std::ranges::min(lines, {}, gap));
    std::ranges::reverse(whole);
    if (gap(std::ranges::min(lines, {}, gap)) >= ahead) std::ranges::reverse(whole);
    const auto next = std::ranges::min_element(lines, {}, gap);
    if (whole.back().Distance(next->front()) > gap(*next)) std::ranges::reverse(*next);
    whole.insert(whole.end(), next->begin() + 1, next->end());
    lines.erase(next);
  }
  return whole;
}

}  // namespace

v1::DisplayMesh DisplayMeshOf(const TopoDS_Shape& meshed, const Twins& twins,
                              std::span<const NamedEdge> edges) {
  v1::DisplayMesh mesh;
  std::multimap<size_t, TopoDS_Face> patches;
  const std::optional<FaceFinder> finder =
      meshed.IsSame(twins.copy) ? std::nullopt : std::optional<FaceFinder>(twins.copy);
  for (const TopoDS_Face& face : FacesOf(meshed)) {
    const std::optional<size_t> place =
        finder ? finder->At(PointWithin(face).Location()) : patches.size();
    if (!place) throw Unsound("it cannot say which face a triangle is of");
    patches.emplace(*place, face);
  }
  for (const auto& [place, face] : patches) AddPatch(face, static_cast<uint32_t>(place), mesh);

  TopTools_IndexedMapOfShape places;
  TopExp::MapShapes(twins.original, TopAbs_EDGE, places);
  const Shapes copies = PartsOf(twins.copy, TopAbs_EDGE);
  const auto points_of = [&](const TopoDS_Shape& edge) {
    return PointsOfEdge(TopoDS::Edge(copies.at(places.FindIndex(edge) - 1)));
  };
  for (const NamedEdge& edge : edges) {
    v1::Polyline& polyline = *mesh.add_edges();
    for (const gp_Pnt& point : Joined(Mapped(edge.parts, points_of)))
      AddXyz(point.XYZ(), *polyline.mutable_positions_mm());
  }
  return mesh;
}

}  // namespace mechc::worker

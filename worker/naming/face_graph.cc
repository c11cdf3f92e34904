#include "worker/naming/face_graph.h"

#include <algorithm>
#include <map>

#include <BRepTools.hxx>
#include <Bnd_Box2d.hxx>
#include <TopoDS_Vertex.hxx>

#include "worker/kernel/extent.h"
#include "worker/kernel/order.h"

namespace mechc::worker {

FaceGraph::FaceGraph(const TopoDS_Shape& shape)
    : faces(FacesOf(shape)), neighbours(faces.size()), around_(FacesAround(shape, TopAbs_EDGE)) {
  for (const TopoDS_Face& face : faces) places_.Add(face);
  for (int i = 1; i <= around_.Size(); ++i) {
    for (const TopoDS_Shape& one : around_(i)) {
      for (const TopoDS_Shape& other : around_(i)) {
        if (!one.IsSame(other)) neighbours[PlaceOf(one)].push_back(PlaceOf(other));
      }
    }
  }
  for (std::vector<size_t>& list : neighbours) {
    std::ranges::sort(list);
    list.erase(std::ranges::unique(list).begin(), list.end());
  }
}

std::vector<std::array<size_t, 2>> FaceGraph::CornersOf(size_t face) const {
  TopTools_IndexedMapOfShape vertices;
  std::array<std::multimap<int, size_t>, 2> by_end;
  for (const TopoDS_Shape& edge : PartsOf(faces[face], TopAbs_EDGE)) {
    for (const TopoDS_Shape& other : around_.FindFromKey(edge)) {
      if (other.IsSame(faces[face])) continue;
      std::array<TopoDS_Vertex, 2> ends;
      TopExp::Vertices(TopoDS::Edge(edge), ends[0], ends[1], /*CumOri=*/true);
      for (const size_t i : {0, 1}) by_end.at(i).emplace(vertices.Add(ends.at(i)), PlaceOf(other));
    }
  }
  std::vector<std::array<size_t, 2>> corners;
  for (const auto& [vertex, before] : by_end[1]) {
    for (auto [after, end] = by_end[0].equal_range(vertex); after != end; ++after) {
      if (before != after->second) corners.push_back({before, after->second});
    }
  }
  return corners;
}

std::array<double, 3> PlaceKeyOf(const TopoDS_Shape& shape) {
  const Bnd_Box box = LooseBounds(shape);
  const gp_XYZ middle = (box.CornerMin().XYZ() + box.CornerMax().XYZ()) / 2;
  return {Coarse(middle.Z()), Coarse(middle.Y()), Coarse(middle.X())};
}

std::array<double, 2> SurfaceKeyOf(const TopoDS_Face& face, const Shapes& edges) {
  Bnd_Box2d box;
  for (const TopoDS_Shape& edge : edges) BRepTools::AddUVBounds(face, TopoDS::Edge(edge), box);
  std::array<double, 2> u{};
  std::array<double, 2> v{};
  box.Get(u[0], v[0], u[1], v[1]);
  return {Coarse((v[0] + v[1]) / 2), Coarse((u[0] + u[1]) / 2)};
}

}  // namespace mechc::worker

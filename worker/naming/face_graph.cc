#include "worker/naming/face_graph.h"

#include <algorithm>
#include <map>

#include <BRepTools.hxx>
#include <Bnd_Box2d.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS_Vertex.hxx>

#include "worker/kernel/extent.h"
#include "worker/kernel/order.h"

namespace mechc::worker {

FaceGraph::FaceGraph(const TopoDS_Shape& shape) {
  TopExp::MapShapes(shape, TopAbs_FACE, *places_);
  const size_t count = places_->Size();
  faces.reserve(count);
  neighbours.resize(count);
  sides.resize(count);
  TopTools_IndexedMapOfShape numbers(3 * places_->Size());
  TopExp_Explorer edges;
  for (size_t face = 0; face < count; ++face) {
    faces.push_back(TopoDS::Face(places_->FindKey(static_cast<int>(face) + 1)));
    sides[face].reserve(4);
    for (edges.Init(faces.back(), TopAbs_EDGE); edges.More(); edges.Next()) {
      const size_t number = numbers.Add(edges.Current()) - 1;
      Places& along = number < along_.size() ? along_[number] : along_.emplace_back();
      if (!along.empty() && along.back() == face) continue;
      along.push_back(face);
      sides[face].push_back({TopoDS::Edge(edges.Current()), number});
    }
  }
  for (size_t face = 0; face < count; ++face) {
    std::vector<size_t>& list = neighbours[face];
    list.reserve(sides[face].size());
    for (const Side& side : sides[face])
      std::ranges::remove_copy(FacesAlong(side), std::back_inserter(list), face);
    std::ranges::sort(list);
    list.erase(std::ranges::unique(list).begin(), list.end());
  }
}

std::vector<std::array<size_t, 2>> FaceGraph::CornersOf(size_t face) const {
  TopTools_IndexedMapOfShape vertices;
  std::array<std::multimap<int, size_t>, 2> by_end;
  for (const Side& side : sides[face]) {
    for (const size_t other : FacesAlong(side)) {
      if (other == face) continue;
      std::array<TopoDS_Vertex, 2> ends;
      TopExp::Vertices(side.edge, ends[0], ends[1], /*CumOri=*/true);
      for (const size_t i : {0, 1}) by_end.at(i).emplace(vertices.Add(ends.at(i)), other);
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

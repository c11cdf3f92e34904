#include "worker/naming/face_graph.h"

#include <algorithm>

#include <BRepTools.hxx>
#include <Bnd_Box2d.hxx>

#include "worker/kernel/extent.h"
#include "worker/kernel/order.h"

namespace mechc::worker {

FaceGraph::FaceGraph(const TopoDS_Shape& shape) : faces(FacesOf(shape)), neighbours(faces.size()) {
  for (const TopoDS_Face& face : faces) places_.Add(face);
  const Ancestors around = FacesAround(shape, TopAbs_EDGE);
  for (int i = 1; i <= around.Size(); ++i) {
    for (const TopoDS_Shape& one : around(i)) {
      for (const TopoDS_Shape& other : around(i)) {
        if (!one.IsSame(other)) neighbours[PlaceOf(one)].push_back(PlaceOf(other));
      }
    }
  }
  for (std::vector<size_t>& list : neighbours) {
    std::ranges::sort(list);
    list.erase(std::ranges::unique(list).begin(), list.end());
  }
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

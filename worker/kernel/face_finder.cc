#include "worker/kernel/face_finder.h"

#include <algorithm>

#include <BRepBuilderAPI_MakeVertex.hxx>
#include <BRepExtrema_DistShapeShape.hxx>

#include "worker/kernel/extent.h"

namespace mechc::worker {

FaceFinder::FaceFinder(const TopoDS_Shape& shape)
    : faces(FacesOf(shape)),
      surfaces_(faces.begin(), faces.end()),
      tree_(Mapped(faces, LooseBounds)) {}

std::optional<size_t> FaceFinder::At(const gp_Pnt& point, const Filter& may_be) const {
  // A fitted face lies well within this distance of a point that the true one holds.
  constexpr double kOnFaceMm = 2e-3;
  std::vector<size_t> found = tree_.Near(point, kOnFaceMm);
  std::erase_if(found, [&](size_t i) {
    return (may_be && !may_be(faces[i])) || !surfaces_[i].HasAtDepth(point, 0, kOnFaceMm);
  });
  if (found.empty()) return std::nullopt;
  if (found.size() == 1) return found.front();
  return std::ranges::min(found, {}, [&](size_t i) { return DistanceTo(faces[i], point); });
}

double DistanceTo(const TopoDS_Shape& shape, const gp_Pnt& point) {
  return BRepExtrema_DistShapeShape(BRepBuilderAPI_MakeVertex(point), shape).Value();
}

}  // namespace mechc::worker

#include "worker/query/faces.h"

#include <algorithm>

#include <BRep_Tool.hxx>
#include <Precision.hxx>

#include "worker/kernel/transforms.h"

namespace mechc::worker {
namespace {

// Faces whose heights differ by less than this are level with each other.
constexpr double kLevelMm = 100 * kSameMm;

}  // namespace

std::vector<TopoDS_Face> Select(const TopoDS_Shape& shape, const part::FaceQuery& query) {
  const gp_Dir way(ToXyz(query.facing));
  std::vector<TopoDS_Face> outermost;
  double furthest = -Precision::Infinite();
  for (const TopoDS_Face& face : FacesOf(shape)) {
    const std::optional<gp_Dir> normal = FlatNormal(face);
    if (!normal || !normal->IsEqual(way, part::kParallelAngle)) continue;
    const TopoDS_Shape corner = PartsOf(face, TopAbs_VERTEX).front();
    const double height = BRep_Tool::Pnt(TopoDS::Vertex(corner)).XYZ().Dot(way.XYZ());
    if (height > furthest + kLevelMm) outermost.clear();
    if (height >= furthest - kLevelMm) outermost.push_back(face);
    furthest = std::max(furthest, height);
  }
  return outermost;
}

}  // namespace mechc::worker

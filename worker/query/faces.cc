#include "worker/query/faces.h"

#include <algorithm>

#include <BRep_Tool.hxx>
#include <Precision.hxx>

#include "worker/kernel/transforms.h"

namespace mechc::worker {
namespace {

// Faces whose heights differ by less than this are level with each other.
constexpr double kLevelMm = 100 * kSameMm;
// A direction that is typed to three decimals is within this many radians of the one meant.
constexpr double kTypedAngle = 2e-3;

// Returns the face normal that a slanted direction stands for, or else the direction itself.
gp_Dir Snapped(const part::Vector& facing, const std::vector<TopoDS_Face>& faces) {
  const gp_Dir typed(ToXyz(facing));
  gp_Dir nearest = typed;
  double least = AsWorldAxis(facing) ? 0 : kTypedAngle;
  for (const TopoDS_Face& face : faces) {
    const std::optional<gp_Dir> normal = least > 0 ? FlatNormal(face) : std::nullopt;
    if (!normal || normal->Angle(typed) >= least) continue;
    nearest = *normal;
    least = normal->Angle(typed);
  }
  return nearest;
}

}  // namespace

std::vector<TopoDS_Face> Select(const TopoDS_Shape& shape, const part::FaceQuery& query) {
  const std::vector<TopoDS_Face> faces = FacesOf(shape);
  const gp_Dir way = Snapped(query.facing, faces);
  std::vector<TopoDS_Face> outermost;
  double furthest = -Precision::Infinite();
  for (const TopoDS_Face& face : faces) {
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

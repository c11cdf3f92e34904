#include "worker/checks/wall_volume.h"

#include <BRepAdaptor_Curve.hxx>
#include <BRepAdaptor_Surface.hxx>
#include <BRepLProp_SLProps.hxx>
#include <TopTools_MapOfShape.hxx>

#include "worker/checks/volume_change.h"
#include "worker/query/edges.h"

namespace mechc::worker {
namespace {

// Returns the mean curvature toward the material, in the middle of the face's ranges.
double MeanCurvatureOf(const TopoDS_Face& face) {
  const BRepAdaptor_Surface surface(face);
  BRepLProp_SLProps middle(surface, (surface.FirstUParameter() + surface.LastUParameter()) / 2,
                           (surface.FirstVParameter() + surface.LastVParameter()) / 2, 2, kSameMm);
  if (!middle.IsCurvatureDefined()) return 0;
  return middle.MeanCurvature() * (face.Orientation() == TopAbs_REVERSED ? 1 : -1);
}

// Returns the volume that walls of unit thickness lose along a crease. Two walls meet in a mitre,
// and one wall is cut off by the open face beside it.
double LossAlong(const Crease& crease, bool is_rim) {
  constexpr int kStations = 8;
  const BRepAdaptor_Curve curve(crease.edge);
  const double step = (curve.LastParameter() - curve.FirstParameter()) / kStations;
  double loss = 0;
  for (int i = 0; i < kStations; ++i) {
    const double at = curve.FirstParameter() + (i + 0.5) * step;
    const double turn = NormalBeside(crease.edge, crease.one, at)
                            .Angle(NormalBeside(crease.edge, crease.other, at));
    const double rate =
        is_rim ? -0.5 / std::tan(std::max(turn, kTangentAngle)) : std::tan(turn / 2);
    loss += rate * curve.DN(at, 1).Magnitude() * step;
  }
  return crease.is_convex ? loss : -loss;
}

}  // namespace

// By Steiner's formula, walls of area A and thickness t have the volume A t - M t t and the inner
// area A - 2 M t, but for their corners. Inner area that is missing, as where a thin part stays
// solid, excuses the volume behind it.
void CheckWallVolume(const TopoDS_Shape& solid, const Shapes& walls, const Body& hollowed,
                     double thickness, double inner_area) {
  constexpr double kRoughShare = 0.005;
  TopTools_MapOfShape is_wall;
  double area = 0;
  double bend = 0;  // This is M.
  for (const TopoDS_Shape& wall : walls) {
    is_wall.Add(wall);
    const double own = RoughArea(wall);
    area += own;
    bend += own * MeanCurvatureOf(TopoDS::Face(wall));
  }
  for (const Crease& crease : CreasesOf(solid)) {
    const bool is_rim = is_wall.Contains(crease.one) != is_wall.Contains(crease.other);
    if (is_rim || is_wall.Contains(crease.one)) bend += LossAlong(crease, is_rim);
  }
  const double depth = std::abs(thickness);
  const auto corners = static_cast<double>(PartsOf(solid, TopAbs_VERTEX).size());
  const double doubt = depth * (std::abs(area - 2 * bend * thickness - inner_area) +
                                corners * depth * depth + kRoughShare * area);
  CheckVolumeChange({}, hollowed, {depth * (area - bend * thickness), doubt});
}

}  // namespace mechc::worker

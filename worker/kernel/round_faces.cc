#include "worker/kernel/round_faces.h"

#include <algorithm>

#include <BRepAdaptor_Surface.hxx>
#include <gp_Lin.hxx>

#include "core/history/frame.h"

namespace mechc::worker {

bool RoundFace::IsCoaxial(const gp_Ax1& axis) const {
  return gp_Lin(axis).Distance(axes.Location()) < kLevelMm &&
         (type == GeomAbs_Sphere || axes.Axis().IsParallel(axis, part::kParallelAngle));
}

std::optional<RoundFace> AsRound(const TopoDS_Face& face) {
  const BRepAdaptor_Surface surface(face, /*R=*/false);
  const GeomAbs_SurfaceType type = surface.GetType();
  if (type == GeomAbs_Plane || type > GeomAbs_Torus) return std::nullopt;
  const gp_Ax3 axes = type == GeomAbs_Cylinder ? surface.Cylinder().Position()
                      : type == GeomAbs_Cone   ? surface.Cone().Position()
                      : type == GeomAbs_Sphere ? surface.Sphere().Position()
                                               : surface.Torus().Position();
  return RoundFace{type, axes, axes.Direct() == (face.Orientation() == TopAbs_REVERSED)};
}

bool IsPositive(const gp_Dir& way) {
  const auto size = [](double component) { return std::round(std::abs(component) * 1e9); };
  return std::ranges::max({way.X(), way.Y(), way.Z()}, {}, size) > 0;
}

}  // namespace mechc::worker

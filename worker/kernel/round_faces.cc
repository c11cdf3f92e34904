#include "worker/kernel/round_faces.h"

#include <algorithm>

#include <BRep_Builder.hxx>
#include <BRep_Tool.hxx>
#include <Geom2d_Curve.hxx>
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

std::pair<double, double> ShortOfApex(const BRepAdaptor_Surface& face, double from, double to) {
  if (face.GetType() != GeomAbs_Cone) return {from, to};
  const double apex = -face.Cone().RefRadius() / std::sin(face.Cone().SemiAngle());
  if (face.FirstVParameter() + face.LastVParameter() > 2 * apex) return {std::max(from, apex), to};
  return {from, std::min(to, apex)};
}

void PutOnSurface(const TopoDS_Face& face, const Handle(Geom_Surface) & surface,
                  const gp_Trsf2d& map) {
  const TopoDS_Face forward = TopoDS::Face(face.Oriented(TopAbs_FORWARD));
  const auto mapped = [&](const TopoDS_Shape& edge) {
    double first = 0;
    double last = 0;
    const auto curve = BRep_Tool::CurveOnSurface(TopoDS::Edge(edge), forward, first, last);
    return Handle(Geom2d_Curve)::DownCast(curve->Transformed(map));
  };
  const BRep_Builder builder;
  for (const TopoDS_Shape& side : PartsOf(forward, TopAbs_EDGE)) {
    const TopoDS_Edge edge = TopoDS::Edge(side.Oriented(TopAbs_FORWARD));
    double first = 0;
    double last = 0;
    BRep_Tool::Range(edge, forward, first, last);
    if (BRep_Tool::IsClosed(edge, forward)) {
      builder.UpdateEdge(edge, mapped(edge), mapped(edge.Reversed()), surface, {}, 0);
    } else {
      builder.UpdateEdge(edge, mapped(edge), surface, {}, 0);
    }
    builder.Range(edge, surface, {}, first, last);
  }
  builder.UpdateFace(forward, surface, {}, BRep_Tool::Tolerance(forward));
}

bool IsPositive(const gp_Dir& way) {
  const auto size = [](double component) { return std::round(std::abs(component) * 1e9); };
  return std::ranges::max({way.X(), way.Y(), way.Z()}, {}, size) > 0;
}

}  // namespace mechc::worker

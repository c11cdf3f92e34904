#include "worker/kernel/surfaces.h"

#include <algorithm>

#include <BOPTools_AlgoTools3D.hxx>
#include <BRepAdaptor_Curve.hxx>
#include <BRepAdaptor_Curve2d.hxx>
#include <BRepAdaptor_Surface.hxx>
#include <BRepBuilderAPI_MakeFace.hxx>
#include <BRepTopAdaptor_FClass2d.hxx>
#include <BRep_Tool.hxx>
#include <GCPnts_AbscissaPoint.hxx>
#include <GeomAPI_ProjectPointOnCurve.hxx>
#include <GeomAPI_ProjectPointOnSurf.hxx>
#include <IntTools_FClass2d.hxx>
#include <gp_Lin.hxx>
#include <gp_Pln.hxx>

#include "worker/io/notices.h"
#include "worker/kernel/analytic_face.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/order.h"
#include "worker/kernel/round_faces.h"

namespace mechc::worker {
namespace {

Shapes FacesEdgesAndVertices(const TopoDS_Shape& shape) {
  Shapes parts;
  for (const TopAbs_ShapeEnum type : {TopAbs_FACE, TopAbs_EDGE, TopAbs_VERTEX}) {
    for (const TopoDS_Shape& part : PartsOf(shape, type)) {
      if (type != TopAbs_EDGE || !BRep_Tool::Degenerated(TopoDS::Edge(part))) parts.push_back(part);
    }
  }
  return parts;
}

// Returns a Fibonacci lattice, in which no two points share a row or a column.
std::array<Point, 21> LatticeBetween(Point min, Point max) {
  std::array<Point, 21> lattice;
  constexpr int kCount = std::tuple_size_v<decltype(lattice)>;
  for (int i = 0; i < kCount; ++i) {
    lattice.at(i) = {std::lerp(min.x, max.x, (i + 0.4) / kCount),
                     std::lerp(min.y, max.y, (i * 13 % kCount + 0.4) / kCount)};
  }
  return lattice;
}

// This serves a face that is too thin for the lattice to land on.
gp_Ax1 AnyPointWithin(const TopoDS_Face& face, const Handle(IntTools_Context) & context) {
  gp_Pnt point;
  gp_Pnt2d at;
  if (BOPTools_AlgoTools3D::PointInFace(face, point, at, context) != 0)
    throw Unsound("one of its faces has no inside");
  return {point, NormalAt(face, at.X(), at.Y())};
}

std::vector<gp_Ax1> PointsWithin(const TopoDS_Face& face, const AnalyticFace& analytic) {
  std::vector<gp_Ax1> points;
  for (const Point place : LatticeBetween(analytic.bounds().min, analytic.bounds().max)) {
    if (analytic.Holds(place, Precision::Confusion())) points.push_back(analytic.At(place));
  }
  if (points.empty()) points.push_back(AnyPointWithin(face, new IntTools_Context));
  return points;
}

}  // namespace

std::vector<gp_Ax1> PointsWithin(const TopoDS_Face& face) {
  if (const auto analytic = AnalyticFace::Of(face)) return PointsWithin(face, *analytic);
  const BRepAdaptor_Surface surface(face);
  const Handle(IntTools_Context) context = new IntTools_Context;
  std::vector<gp_Ax1> points;
  for (const auto [u, v] : LatticeBetween({surface.FirstUParameter(), surface.FirstVParameter()},
                                          {surface.LastUParameter(), surface.LastVParameter()})) {
    if (context->FClass2d(face).Perform({u, v}) == TopAbs_IN)
      points.emplace_back(surface.Value(u, v), NormalAt(face, u, v));
  }
  if (points.empty()) points.push_back(AnyPointWithin(face, context));
  return points;
}

gp_Ax1 PointWithin(const TopoDS_Face& face) { return PointWithin(face, AnalyticFace::Of(face)); }

gp_Ax1 PointWithin(const TopoDS_Face& face, const std::optional<AnalyticFace>& analytic) {
  if (analytic) {
    const Point middle = analytic->bounds().Centre();
    if (analytic->Holds(middle, kLevelMm)) return analytic->At(middle);
    const std::vector<gp_Ax1> points = PointsWithin(face, *analytic);
    return points[points.size() / 2];
  }
  const BRepAdaptor_Surface surface(face);
  const gp_Pnt2d middle((surface.FirstUParameter() + surface.LastUParameter()) / 2,
                        (surface.FirstVParameter() + surface.LastVParameter()) / 2);
  if (BRepTopAdaptor_FClass2d(face, kLevelMm).Perform(middle) != TopAbs_IN) {
    const std::vector<gp_Ax1> points = PointsWithin(face);
    return points[points.size() / 2];
  }
  return {surface.Value(middle.X(), middle.Y()), NormalAt(face, middle.X(), middle.Y())};
}

gp_Pnt PointAlong(const Shapes& edges) {
  const auto rank = [&](const TopoDS_Shape& edge) {
    const BRepAdaptor_Curve curve(TopoDS::Edge(edge));
    const gp_Pnt middle = curve.Value((curve.FirstParameter() + curve.LastParameter()) / 2);
    const double length = edges.size() > 1 ? GCPnts_AbscissaPoint::Length(curve) : 0;
    return std::pair(
        std::array{Coarse(length), Coarse(middle.Z()), Coarse(middle.Y()), Coarse(middle.X())},
        middle);
  };
  return std::ranges::max(Mapped(edges, rank), {}, [](const auto& each) { return each.first; })
      .second;
}

std::vector<gp_Ax1> PointsAlongEdges(const TopoDS_Face& face) {
  std::vector<gp_Ax1> points;
  for (const TopoDS_Shape& side : PartsOf(face, TopAbs_EDGE)) {
    const TopoDS_Edge& edge = TopoDS::Edge(side);
    if (BRep_Tool::Degenerated(edge)) continue;
    const BRepAdaptor_Curve curve(edge);
    const BRepAdaptor_Curve2d on_face(edge, face);
    for (const double share : {0.03, 0.45, 0.97}) {
      const double place = std::lerp(curve.FirstParameter(), curve.LastParameter(), share);
      const gp_Pnt2d at = on_face.Value(place);
      if (const auto normal = UnlessUnsound([&] { return NormalAt(face, at.X(), at.Y()); }))
        points.emplace_back(curve.Value(place), *normal);
    }
  }
  return points;
}

std::vector<gp_Ax1> PointsOn(const TopoDS_Face& face) {
  std::vector<gp_Ax1> points = PointsWithin(face);
  Append(PointsAlongEdges(face), points);
  return points;
}

TopoDS_Face ExtendedAcross(const TopoDS_Face& face, const Bnd_Box& box) {
  const gp_Pnt middle = (box.CornerMin().XYZ() + box.CornerMax().XYZ()) / 2;
  const double reach = std::sqrt(box.SquareExtent());
  if (const std::optional<gp_Dir> normal = FlatNormal(face)) {
    const gp_Pnt corner = BRep_Tool::Pnt(TopoDS::Vertex(PartsOf(face, TopAbs_VERTEX).front()));
    const gp_Vec drop = gp_Vec(*normal) * gp_Vec(middle, corner).Dot(*normal);
    return BRepBuilderAPI_MakeFace(gp_Pln(middle.Translated(drop), *normal), -reach, reach, -reach,
                                   reach);
  }
  const BRepAdaptor_Surface own(face);
  if (own.GetType() > GeomAbs_Torus) return face;
  const Handle(Geom_Surface) surface = GeomAdaptor_Surface(BRep_Tool::Surface(face)).Surface();
  double u1 = 0;
  double u2 = 0;
  double v1 = 0;
  double v2 = 0;
  surface->Bounds(u1, u2, v1, v2);
  if (own.GetType() <= GeomAbs_Cone) {
    const double v = ShapeAnalysis_Surface(surface).ValueOfUV(middle, kSameMm).Y();
    std::tie(v1, v2) = ShortOfApex(own, v - reach, v + reach);
  }
  // The seam is put where the face is not.
  const double u = (own.FirstUParameter() + own.LastUParameter()) / 2;
  return BRepBuilderAPI_MakeFace(surface, u - M_PI, u + M_PI, v1, v2, Precision::Confusion());
}

Surface::Surface(const TopoDS_Face& face)
    : face_(face), analysis_(new ShapeAnalysis_Surface(BRep_Tool::Surface(face))) {}

gp_Ax1 Surface::Foot(const gp_Pnt& point) const {
  const gp_Pnt2d at = analysis_->ValueOfUV(point, Precision::Confusion());
  return {analysis_->Value(at), NormalAt(face_, at.X(), at.Y())};
}

bool Surface::HasAtDepth(const gp_Pnt& point, double depth, double slack) const {
  const std::optional<gp_Ax1> foot = UnlessUnsound([&] { return Foot(point); });
  if (!foot) return false;  // The foot is the tip of a cone, which has no normal.
  const double own_depth = gp_Vec(point, foot->Location()).Dot(foot->Direction());
  const double overrun = gp_Lin(*foot).Distance(point);
  return std::abs(own_depth - depth) <=
         slack + kSlackPerOverrun * std::min(overrun, std::abs(depth));
}

Ruler::Ruler(const Shapes& shapes)
    : parts_(FacesEdgesAndVertices(Together(shapes))), tree_(Mapped(parts_, LooseBounds)) {}

bool Ruler::IsWithin(double reach, const gp_Pnt& point) const {
  return std::ranges::any_of(tree_.Near(point, reach),
                             [&](size_t near) { return Reaches(parts_[near], reach, point); });
}

// Only perpendicular distances to a face or an edge count, since its boundary is measured too.
bool Ruler::Reaches(const TopoDS_Shape& part, double reach, const gp_Pnt& point) const {
  if (part.ShapeType() == TopAbs_VERTEX)
    return BRep_Tool::Pnt(TopoDS::Vertex(part)).Distance(point) <= reach;
  if (part.ShapeType() == TopAbs_EDGE) {
    GeomAPI_ProjectPointOnCurve& feet = context_->ProjPC(TopoDS::Edge(part));
    feet.Perform(point);
    return feet.NbPoints() > 0 && feet.LowerDistance() <= reach;
  }
  GeomAPI_ProjectPointOnSurf& feet = context_->ProjPS(TopoDS::Face(part));
  feet.Perform(point);
  for (int i = 1; i <= feet.NbPoints(); ++i) {
    double u = 0;
    double v = 0;
    feet.Parameters(i, u, v);
    if (feet.Distance(i) <= reach && context_->IsPointInOnFace(TopoDS::Face(part), {u, v}))
      return true;
  }
  return false;
}

}  // namespace mechc::worker

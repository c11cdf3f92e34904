#include "worker/step/geometry.h"

#include <BRepAdaptor_Surface.hxx>
#include <BRep_Tool.hxx>
#include <Geom2dAdaptor_Curve.hxx>
#include <Geom2dConvert.hxx>
#include <Geom2d_BSplineCurve.hxx>
#include <Geom2d_BezierCurve.hxx>
#include <Geom2d_TrimmedCurve.hxx>
#include <GeomAdaptor_Curve.hxx>
#include <GeomConvert.hxx>
#include <Geom_BSplineCurve.hxx>
#include <Geom_BSplineSurface.hxx>
#include <Geom_BezierCurve.hxx>
#include <Geom_BezierSurface.hxx>
#include <Geom_Circle.hxx>
#include <Geom_ConicalSurface.hxx>
#include <Geom_CylindricalSurface.hxx>
#include <Geom_Ellipse.hxx>
#include <Geom_Hyperbola.hxx>
#include <Geom_Line.hxx>
#include <Geom_OffsetSurface.hxx>
#include <Geom_Parabola.hxx>
#include <Geom_Plane.hxx>
#include <Geom_RectangularTrimmedSurface.hxx>
#include <Geom_SphericalSurface.hxx>
#include <Geom_SurfaceOfLinearExtrusion.hxx>
#include <Geom_SurfaceOfRevolution.hxx>
#include <Geom_ToroidalSurface.hxx>
#include <Geom_TrimmedCurve.hxx>
#include <ShapeConstruct.hxx>
#include <gp_Lin2d.hxx>
#include <gp_Sphere.hxx>

#include "core/geometry/arcs.h"
#include "worker/io/notices.h"

namespace mechc::worker {
namespace {

using step::Ref;
using step::Writer;

// Returns null unless the geometry is of this kind.
template <typename Kind, typename Base>
const Kind* As(const opencascade::handle<Base>& geometry) {
  return dynamic_cast<const Kind*>(geometry.get());
}

template <typename Kind>
opencascade::handle<Kind> CopyOf(const Kind& geometry) {
  return opencascade::handle<Kind>::DownCast(geometry.Copy());
}

template <typename Item>
std::vector<Item> VectorOf(const NCollection_Array1<Item>& array) {
  return {&array.First(), &array.Last() + 1};
}

Ref AddFrame(const gp_Pnt& origin, const gp_Dir& z, const gp_Dir& x, Writer& writer) {
  return writer.Placement(writer.Point(ForStep(origin.XYZ())), ForStep(z.XYZ()), ForStep(x.XYZ()));
}

Ref AddFrame(const auto& axes, Writer& writer) {
  return AddFrame(axes.Location(), axes.Direction(), axes.XDirection(), writer);
}

// Writes the stretch of a spline between two parameters, in 2D or in 3D. A reader then need not
// choose which stretch lies between an edge's vertices.
template <typename Spline>
Ref AddSpline(const Spline& whole, double first, double last, const auto& add_pole,
              Writer& writer) {
  if (whole.IsPeriodic() || first > whole.FirstParameter() + Precision::PConfusion() ||
      last < whole.LastParameter() - Precision::PConfusion()) {
    const opencascade::handle<Spline> part = CopyOf(whole);
    if (whole.IsPeriodic()) {
      part->Segment(first, std::min(last, first + whole.Period()));
    } else {
      part->Segment(std::max(first, whole.FirstParameter()), std::min(last, whole.LastParameter()));
    }
    return AddSpline(*part, part->FirstParameter(), part->LastParameter(), add_pole, writer);
  }
  std::vector<Ref> poles;
  poles.reserve(whole.NbPoles());
  for (const auto& pole : whole.Poles()) poles.push_back(add_pole(pole));
  return writer.SplineCurve(poles,
                            whole.IsRational() ? VectorOf(*whole.Weights()) : std::vector<double>(),
                            {whole.Degree(), VectorOf(whole.Multiplicities()),
                             VectorOf(whole.Knots()), whole.IsClosed()});
}

Ref AddConic(const Handle(Geom_Curve) & curve, const gp_Ax2& axes, Writer& writer) {
  const Ref frame = AddFrame(axes, writer);
  if (const auto* circle = As<Geom_Circle>(curve)) return writer.Circle(frame, circle->Radius());
  if (const auto* ellipse = As<Geom_Ellipse>(curve))
    return writer.Ellipse(frame, ellipse->MajorRadius(), ellipse->MinorRadius());
  if (const auto* hyperbola = As<Geom_Hyperbola>(curve))
    return writer.Hyperbola(frame, hyperbola->MajorRadius(), hyperbola->MinorRadius());
  return writer.Parabola(frame, As<Geom_Parabola>(curve)->Focal());
}

// Only a spline is cut to the range, since STEP leaves other curves whole.
Ref AddStretch(const Handle(Geom_Curve) & curve, double first, double last, Writer& writer) {
  const auto add_point = [&](const gp_Pnt& point) { return writer.Point(ForStep(point.XYZ())); };
  if (const auto* line = As<Geom_Line>(curve)) {
    return writer.Line(add_point(line->Position().Location()),
                       ForStep(line->Position().Direction().XYZ()));
  }
  if (const auto* conic = As<Geom_Conic>(curve)) return AddConic(curve, conic->Position(), writer);
  if (const auto* spline = As<Geom_BSplineCurve>(curve))
    return AddSpline(*spline, first, last, add_point, writer);
  if (const auto* trimmed = As<Geom_TrimmedCurve>(curve))
    return AddStretch(trimmed->BasisCurve(), first, last, writer);
  if (As<Geom_BezierCurve>(curve) != nullptr)
    return AddStretch(GeomConvert::CurveToBSplineCurve(curve), first, last, writer);
  throw Unsound("STEP has no such kind of curve");
}

Ref AddWhole(const Handle(Geom_Curve) & curve, Writer& writer) {
  return AddStretch(curve, curve->FirstParameter(), curve->LastParameter(), writer);
}

Ref AddSplineSurface(const Geom_BSplineSurface& spline, Writer& writer) {
  if (spline.IsUPeriodic() || spline.IsVPeriodic()) {
    const Handle(Geom_BSplineSurface) opened = CopyOf(spline);
    opened->SetUNotPeriodic();
    opened->SetVNotPeriodic();
    return AddSplineSurface(*opened, writer);
  }
  const bool is_rational = spline.IsURational() || spline.IsVRational();
  std::vector<std::vector<Ref>> poles(spline.NbUPoles());
  std::vector<std::vector<double>> weights(is_rational ? poles.size() : 0);
  for (int u = 1; u <= spline.NbUPoles(); ++u) {
    for (int v = 1; v <= spline.NbVPoles(); ++v) {
      poles[u - 1].push_back(writer.Point(ForStep(spline.Pole(u, v).XYZ())));
      if (is_rational) weights[u - 1].push_back(spline.Weight(u, v));
    }
  }
  return writer.SplineSurface(poles, weights,
                              {spline.UDegree(), VectorOf(spline.UMultiplicities()),
                               VectorOf(spline.UKnots()), spline.IsUClosed()},
                              {spline.VDegree(), VectorOf(spline.VMultiplicities()),
                               VectorOf(spline.VKnots()), spline.IsVClosed()});
}

Ref AddRevolution(const Handle(Geom_Curve) & curve, const gp_Ax1& axis, Writer& writer) {
  return writer.Revolution(AddWhole(curve, writer), ForStep(axis.Location().XYZ()),
                           ForStep(axis.Direction().XYZ()));
}

// STEP's torus must have a hole, and few programs read its degenerate kind. So the face's own arc
// is revolved, as a spline that has the arc's parameters.
Ref AddSpindle(const Geom_ToroidalSurface& torus, const TopoDS_Face& face, Writer& writer) {
  constexpr int kMostSegments = 100;
  constexpr int kMostDegree = 9;
  const BRepAdaptor_Surface bounds(face);
  const double first = bounds.FirstVParameter();
  const double last = bounds.LastVParameter();
  const gp_Ax3& axes = torus.Position();
  Handle(Geom_Curve) arc = torus.UIso(0);
  if (last - first < kWholeTurn - Precision::PConfusion()) {
    arc = ShapeConstruct::ConvertCurveToBSpline(arc, first, last, Precision::Approximation(),
                                                GeomAbs_C1, kMostSegments, kMostDegree);
  }
  return AddRevolution(arc, axes.Direct() ? axes.Axis() : axes.Axis().Reversed(), writer);
}

// A left-handed frame is made right-handed by reversing its y.
StepSurface AddElementary(const Handle(Geom_Surface) & surface, const gp_Ax3& axes,
                          const TopoDS_Face& face, Writer& writer) {
  const double hand = axes.Direct() ? 1 : -1;
  if (As<Geom_Plane>(surface) != nullptr) return {writer.Plane(AddFrame(axes, writer)), {1, hand}};
  if (const auto* cylinder = As<Geom_CylindricalSurface>(surface))
    return {writer.Cylinder(AddFrame(axes, writer), cylinder->Radius()), {hand, 1}};
  if (const auto* sphere = As<Geom_SphericalSurface>(surface))
    return {writer.Sphere(AddFrame(axes, writer), sphere->Radius()), {hand, 1}};
  if (const auto* torus = As<Geom_ToroidalSurface>(surface)) {
    if (torus->MajorRadius() < torus->MinorRadius()) return {AddSpindle(*torus, face, writer)};
    return {writer.Torus(AddFrame(axes, writer), torus->MajorRadius(), torus->MinorRadius()),
            {hand, 1}};
  }
  const Geom_ConicalSurface& cone = *As<Geom_ConicalSurface>(surface);
  const double widening = std::copysign(1.0, cone.SemiAngle());
  const Ref frame = AddFrame(axes.Location(), widening > 0 ? axes.Direction() : -axes.Direction(),
                             axes.XDirection(), writer);
  return {writer.Cone(frame, cone.RefRadius(), std::abs(cone.SemiAngle())),
          {hand * widening, widening * std::cos(cone.SemiAngle())}};
}

StepSurface AddAnySurface(const Handle(Geom_Surface) & surface, const TopoDS_Face& face,
                          Writer& writer) {
  if (const auto* elementary = As<Geom_ElementarySurface>(surface))
    return AddElementary(surface, elementary->Position(), face, writer);
  if (const auto* spline = As<Geom_BSplineSurface>(surface))
    return {AddSplineSurface(*spline, writer)};
  if (const auto* trimmed = As<Geom_RectangularTrimmedSurface>(surface))
    return AddAnySurface(trimmed->BasisSurface(), face, writer);
  if (const auto* extrusion = As<Geom_SurfaceOfLinearExtrusion>(surface)) {
    return {writer.Extrusion(AddWhole(extrusion->BasisCurve(), writer),
                             ForStep(extrusion->Direction().XYZ()))};
  }
  if (const auto* revolution = As<Geom_SurfaceOfRevolution>(surface))
    return {AddRevolution(revolution->BasisCurve(), revolution->Axis(), writer)};
  if (const auto* offset = As<Geom_OffsetSurface>(surface)) {
    const StepSurface basis = AddAnySurface(offset->BasisSurface(), face, writer);
    return {writer.Offset(basis.entity, basis.IsReversed() ? -offset->Offset() : offset->Offset()),
            basis.scale};
  }
  if (As<Geom_BezierSurface>(surface) != nullptr)
    return {AddSplineSurface(*GeomConvert::SurfaceToBSplineSurface(surface), writer)};
  throw Unsound("STEP has no such kind of surface");
}

StepSurface AddTurnedSphere(const BRepAdaptor_Surface& face, Writer& writer) {
  const gp_Sphere sphere = face.Sphere();
  const gp_Vec outward(sphere.Location(),
                       face.Value((face.FirstUParameter() + face.LastUParameter()) / 2, 0));
  const Ref frame =
      AddFrame(sphere.Location(), outward.Crossed(sphere.Position().Direction()), -outward, writer);
  return {writer.Sphere(frame, sphere.Radius()), {sphere.Direct() ? 1.0 : -1.0, 1}};
}

// A reader finds an arc's ends from its vertices. If those may lie in either order, it could take
// the long way round.
bool IsShorterThanItsVertices(const TopoDS_Edge& edge, const Geom_Curve& curve, double first,
                              double last) {
  return last - first < 1 && curve.Value(first).Distance(curve.Value(last)) <
                                 2 * BRep_Tool::MaxTolerance(edge, TopAbs_VERTEX);
}

}  // namespace

StepSurface AddSurface(const TopoDS_Face& face, bool turns_sphere, Writer& writer) {
  if (turns_sphere && BRepAdaptor_Surface(face, /*R=*/false).GetType() == GeomAbs_Sphere)
    return AddTurnedSphere(BRepAdaptor_Surface(face), writer);
  return AddAnySurface(BRep_Tool::Surface(face), face, writer);
}

Ref AddCurve(const TopoDS_Edge& edge, Writer& writer) {
  double first = 0;
  double last = 0;
  const Handle(Geom_Curve) curve = BRep_Tool::Curve(edge, first, last);
  if (curve.IsNull()) throw Unsound("it left an edge with no curve");
  if (curve->IsPeriodic() && IsShorterThanItsVertices(edge, *curve, first, last))
    return AddWhole(GeomConvert::CurveToBSplineCurve(new Geom_TrimmedCurve(curve, first, last)),
                    writer);
  return AddStretch(curve, first, last, writer);
}

Ref AddPcurve(const TopoDS_Edge& edge, const TopoDS_Face& face, const StepSurface& surface,
              Writer& writer) {
  double first = 0;
  double last = 0;
  const Handle(Geom2d_Curve) curve = BRep_Tool::CurveOnSurface(edge, face, first, last);
  if (curve.IsNull()) throw Unsound("it left an edge off its face");
  const auto scaled = [&](const auto& uv) {
    return step::Uv{uv.X() * surface.scale.X(), uv.Y() * surface.scale.Y()};
  };
  const Geom2dAdaptor_Curve basis(curve);
  if (basis.GetType() == GeomAbs_Line) {
    return writer.Pcurve(surface.entity, writer.UvLine(scaled(basis.Line().Location()),
                                                       scaled(basis.Line().Direction())));
  }
  Handle(Geom2d_BSplineCurve) spline;
  if (basis.GetType() == GeomAbs_BSplineCurve) {
    spline = basis.BSpline();
  } else if (basis.GetType() == GeomAbs_BezierCurve) {
    spline = Geom2dConvert::CurveToBSplineCurve(basis.Bezier());
  } else {
    spline = Geom2dConvert::CurveToBSplineCurve(new Geom2d_TrimmedCurve(curve, first, last));
    first = spline->FirstParameter();
    last = spline->LastParameter();
  }
  const auto add_pole = [&](const gp_Pnt2d& pole) { return writer.UvPoint(scaled(pole)); };
  return writer.Pcurve(surface.entity, AddSpline(*spline, first, last, add_pole, writer));
}

}  // namespace mechc::worker

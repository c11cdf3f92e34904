#include "worker/part/report.h"

#include <algorithm>

#include <BRepAdaptor_Surface.hxx>
#include <BRepGProp.hxx>
#include <BRepGProp_Domain.hxx>
#include <BRepGProp_Face.hxx>
#include <BRepGProp_Vinert.hxx>
#include <GProp_GProps.hxx>
#include <gp_Cone.hxx>
#include <gp_Cylinder.hxx>
#include <gp_Sphere.hxx>
#include <gp_Torus.hxx>

#include "worker/part/extent.h"

namespace mechc::worker {
namespace {

constexpr double kIntegralError = 1e-9;

// On these the kernel's fixed rule is exact to rounding, and ten times as quick as its adaptive
// one.
bool IsPlain(const TopoDS_Face& face) {
  return BRepAdaptor_Surface(face, /*R=*/false).GetType() <= GeomAbs_Cylinder &&
         HasOnlyLinesAndCircles(face);
}

// Without the rounding noise, so that a zero reads as one.
double Tidy(double value, double steps_per_unit = 1e9) {
  return std::round(value * steps_per_unit) / steps_per_unit + 0.0;
}

void Set(v1::Vector& vector, const gp_XYZ& value, double steps_per_unit = 1e9) {
  vector.set_x(Tidy(value.X(), steps_per_unit));
  vector.set_y(Tidy(value.Y(), steps_per_unit));
  vector.set_z(Tidy(value.Z(), steps_per_unit));
}

// The way along it whose largest component is positive.
void SetAxis(const gp_Ax1& axis, v1::Face& face) {
  const gp_XYZ way = axis.Direction().XYZ();
  const double largest = std::ranges::max(
      {way.X(), way.Y(), way.Z()}, {}, [](double component) { return Tidy(std::abs(component)); });
  Set(*face.mutable_axis(), largest < 0 ? way.Reversed() : way, 1e12);
}

void DescribeRound(const TopoDS_Face& shape, const gp_Pnt& centre, v1::Face& face) {
  const BRepAdaptor_Surface surface(shape);
  const auto describe = [&](const char* type, const gp_Ax3& frame, double radius, bool has_axis,
                            double height) {
    face.set_surface_type(type);
    if (has_axis) SetAxis(frame.Axis(), face);
    Set(*face.mutable_origin_mm(), frame.Location().XYZ() + frame.Direction().XYZ() * height);
    face.set_radius_mm(Tidy(std::abs(radius)));
    // In a right-handed frame, these surfaces look outward.
    face.set_is_concave((frame.Direct() == (shape.Orientation() == TopAbs_REVERSED)));
  };
  const auto height_in = [&](const gp_Ax3& frame) {
    return gp_Vec(frame.Location(), centre).Dot(frame.Direction());
  };
  if (surface.GetType() == GeomAbs_Cylinder) {
    const gp_Cylinder cylinder = surface.Cylinder();
    describe("cylinder", cylinder.Position(), cylinder.Radius(), true,
             height_in(cylinder.Position()));
  } else if (surface.GetType() == GeomAbs_Cone) {
    const gp_Cone cone = surface.Cone();
    const double height = height_in(cone.Position());
    describe("cone", cone.Position(), cone.RefRadius() + height * std::tan(cone.SemiAngle()), true,
             height);
  } else if (surface.GetType() == GeomAbs_Sphere) {
    describe("sphere", surface.Sphere().Position(), surface.Sphere().Radius(), false, 0);
  } else if (surface.GetType() == GeomAbs_Torus) {
    describe("torus", surface.Torus().Position(), surface.Torus().MinorRadius(), true, 0);
  } else {
    face.set_surface_type("freeform");
  }
}

void Describe(const TopoDS_Face& shape, const part::Step& maker, v1::Face& face) {
  GProp_GProps area;
  if (IsPlain(shape)) {
    BRepGProp::SurfaceProperties(shape, area);
  } else {
    BRepGProp::SurfaceProperties(shape, area, kIntegralError);
  }
  face.set_area_mm2(Tidy(area.Mass()));
  Set(*face.mutable_centre_mm(), area.CentreOfMass().XYZ());
  if (const std::optional<gp_Dir> normal = FlatNormal(shape)) {
    face.set_surface_type("plane");
    Set(*face.mutable_normal(), normal->XYZ(), 1e12);
  } else {
    DescribeRound(shape, area.CentreOfMass(), face);
  }
  face.set_made_by(maker.id.empty() ? maker.path : maker.id);
  face.set_made_by_path(maker.path);
}

// The sum of the cones from its middle to its faces.
GProp_GProps VolumeOf(const TopoDS_Shape& solid) {
  const Bnd_Box box = LooseBounds(solid);
  const gp_Pnt middle((box.CornerMin().XYZ() + box.CornerMax().XYZ()) / 2);
  GProp_GProps volume(middle);
  for (const TopoDS_Face& face : FacesOf(solid)) {
    BRepGProp_Face surface(face);
    BRepGProp_Domain domain(face);
    volume.Add(IsPlain(face) ? BRepGProp_Vinert(surface, domain, middle)
                             : BRepGProp_Vinert(surface, domain, middle, kIntegralError));
  }
  return volume;
}

}  // namespace

v1::PartReport Measure(const Body& body, const TopoDS_Shape& in_order) {
  v1::PartReport report;
  double area = 0;
  for (const TopoDS_Face& face : FacesOf(in_order)) {
    Describe(face, body.MakerOf(face), *report.add_faces());
    area += report.faces().rbegin()->area_mm2();
  }
  GProp_GProps volume;
  for (const TopoDS_Shape& solid : PartsOf(in_order, TopAbs_SOLID)) {
    volume.Add(VolumeOf(solid));
    report.set_solid_count(report.solid_count() + 1);
  }
  report.set_volume_mm3(Tidy(volume.Mass(), 1e12));
  report.set_surface_area_mm2(Tidy(area));
  Set(*report.mutable_centroid_mm(), volume.CentreOfMass().XYZ());
  const Bnd_Box bounds = TightBounds(in_order);
  Set(*report.mutable_min_mm(), bounds.CornerMin().XYZ());
  Set(*report.mutable_max_mm(), bounds.CornerMax().XYZ());
  return report;
}

}  // namespace mechc::worker

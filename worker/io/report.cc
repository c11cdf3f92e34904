#include "worker/io/report.h"

#include <algorithm>

#include <BRepAdaptor_Surface.hxx>
#include <fmt/format.h>
#include <gp_Cone.hxx>
#include <gp_Cylinder.hxx>
#include <gp_Sphere.hxx>
#include <gp_Torus.hxx>

#include "worker/kernel/extent.h"

namespace mechc::worker {
namespace {

// Removes the rounding noise, so that a zero reads as one.
double Tidy(double value, double steps_per_unit = 1e9) {
  return std::round(value * steps_per_unit) / steps_per_unit + 0.0;
}

void Set(v1::Vector& vector, const gp_XYZ& value, double steps_per_unit = 1e9) {
  vector.set_x(Tidy(value.X(), steps_per_unit));
  vector.set_y(Tidy(value.Y(), steps_per_unit));
  vector.set_z(Tidy(value.Z(), steps_per_unit));
}

// Of the axis's two directions, this gives the one whose largest component is positive.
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

void Describe(const TopoDS_Face& shape, const FaceArea& area, const part::Step& maker,
              v1::Face& face) {
  face.set_area_mm2(Tidy(area.area));
  Set(*face.mutable_centre_mm(), area.centroid);
  if (const std::optional<gp_Dir> normal = FlatNormal(shape)) {
    face.set_surface_type("plane");
    Set(*face.mutable_normal(), normal->XYZ(), 1e12);
  } else {
    DescribeRound(shape, area.centroid, face);
  }
  face.set_made_by(maker.id.empty() ? maker.path : maker.id);
  face.set_made_by_path(maker.path);
}

// Digits beyond the 13th are rounding noise.
double TidyVolume(double volume) { return std::stod(fmt::format("{:.13g}", volume)); }

void SetBounds(const Bnd_Box& bounds, auto& message) {
  Set(*message.mutable_min_mm(), bounds.CornerMin().XYZ());
  Set(*message.mutable_max_mm(), bounds.CornerMax().XYZ());
}

}  // namespace

MassProperties TotalOf(std::span<const MeasuredBody> bodies) {
  MassProperties total;
  for (const MeasuredBody& body : bodies) {
    const MassProperties& own = body.properties;
    total.volume += own.volume;
    total.area += own.area;
    total.centroid += (own.centroid - total.centroid) * (own.volume / total.volume);
  }
  return total;
}

v1::PartReport ReportOf(std::span<const MeasuredBody> bodies) {
  v1::PartReport report;
  Bnd_Box all_bounds;
  for (const auto& [name, body, solids, properties] : bodies) {
    const std::vector<TopoDS_Face> faces = FacesOf(solids);
    for (size_t i = 0; i < faces.size(); ++i) {
      v1::Face& face = *report.add_faces();
      Describe(faces[i], properties.faces.at(i), body->MakerOf(faces[i]), face);
      if (bodies.size() > 1) face.set_body(name);
    }
    const Bnd_Box bounds = TightBounds(solids);
    all_bounds.Add(bounds);
    v1::Body& entry = *report.add_bodies();
    entry.set_name(name);
    entry.set_volume_mm3(TidyVolume(properties.volume));
    entry.set_solid_count(solids.NbChildren());
    SetBounds(bounds, entry);
    report.set_solid_count(report.solid_count() + entry.solid_count());
  }
  const MassProperties total = TotalOf(bodies);
  report.set_volume_mm3(TidyVolume(total.volume));
  report.set_surface_area_mm2(Tidy(total.area));
  Set(*report.mutable_centroid_mm(), total.centroid);
  SetBounds(all_bounds, report);
  return report;
}

}  // namespace mechc::worker

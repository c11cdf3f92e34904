#include "worker/io/report.h"

#include <algorithm>
#include <set>

#include <BRepAdaptor_Curve.hxx>
#include <BRepAdaptor_Surface.hxx>
#include <GCPnts_AbscissaPoint.hxx>
#include <fmt/format.h>
#include <gp_Cone.hxx>
#include <gp_Cylinder.hxx>
#include <gp_Sphere.hxx>
#include <gp_Torus.hxx>

#include "worker/kernel/extent.h"
#include "worker/kernel/round_faces.h"
#include "worker/kernel/surfaces.h"
#include "worker/query/edges.h"
#include "worker/query/holes.h"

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

void SetAxis(const gp_Ax1& axis, v1::Face& face) {
  const gp_Dir way = axis.Direction();
  Set(*face.mutable_axis(), (IsPositive(way) ? way : -way).XYZ(), 1e12);
}

void DescribeRound(const TopoDS_Face& shape, const gp_Pnt& centre, v1::Face& face) {
  const BRepAdaptor_Surface surface(shape, /*R=*/false);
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

// Returns the kind of an edge's curve, if the edge is large enough to look like that kind.
const char* PlainTypeOf(const BRepAdaptor_Curve& curve) {
  const double range = curve.LastParameter() - curve.FirstParameter();
  if (curve.GetType() == GeomAbs_Line && range > kLevelMm) return "line";
  if (curve.GetType() != GeomAbs_Circle) return nullptr;
  const double bulge = curve.Circle().Radius() * (1 - std::cos(range / 2));
  return bulge > kLevelMm ? "circle" : nullptr;
}

const char* CurveTypeOf(const Shapes& edges) {
  const auto are_all = [&](const auto& shape_of) {
    return std::ranges::all_of(
        edges, [&](const TopoDS_Shape& edge) { return shape_of(TopoDS::Edge(edge)).has_value(); });
  };
  return are_all(StraightWay) ? "line" : are_all(CircleOf) ? "circle" : "freeform";
}

const std::string& NameOf(const part::Step& step) { return step.id.empty() ? step.path : step.id; }

void Describe(const TopoDS_Face& shape, const FaceArea& area, const Lineage& lineage,
              v1::Face& face) {
  face.set_area_mm2(Tidy(area.area));
  Set(*face.mutable_centre_mm(), area.centroid);
  if (const std::optional<gp_Dir> normal = FlatNormal(shape)) {
    face.set_surface_type("plane");
    Set(*face.mutable_normal(), normal->XYZ(), 1e12);
  } else {
    DescribeRound(shape, area.centroid, face);
  }
  face.set_id(lineage.ids.front());
  face.set_made_by(NameOf(*lineage.makers.front()));
  face.set_made_by_path(lineage.makers.front()->path);
  face.set_changed_by(NameOf(*lineage.changed_by));
  face.set_changed_by_path(lineage.changed_by->path);
}

void Describe(const NamedEdge& named, v1::Edge& edge) {
  edge.set_id(named.ids.front());
  for (const size_t face : named.faces) edge.add_faces(static_cast<uint32_t>(face));
  double length = 0;
  const char* type = nullptr;
  for (const TopoDS_Shape& each : named.parts) {
    const BRepAdaptor_Curve curve(TopoDS::Edge(each));
    length += GCPnts_AbscissaPoint::Length(curve, kSameMm / 100);
    if (named.parts.size() == 1) type = PlainTypeOf(curve);
  }
  edge.set_curve_type(type != nullptr ? type : CurveTypeOf(named.parts));
  edge.set_length_mm(Tidy(length, 1e7));
  Set(*edge.mutable_point_mm(), PointAlong(named.parts).XYZ());
}

// Digits beyond the 13th are rounding noise.
double TidyVolume(double volume) { return std::stod(fmt::format("{:.13g}", volume)); }

void SetBounds(const Bnd_Box& bounds, auto& message) {
  Set(*message.mutable_min_mm(), bounds.CornerMin().XYZ());
  Set(*message.mutable_max_mm(), bounds.CornerMax().XYZ());
}

// Returns the steps per unit that keep ten digits of the largest of some figures.
double StepsForTenDigits(double largest) {
  return std::pow(10, 9 - std::floor(std::log10(largest)));
}

void SetInertia(const gp_Mat& spread, v1::Inertia& inertia) {
  const double trace = spread(1, 1) + spread(2, 2) + spread(3, 3);
  const double steps = StepsForTenDigits(trace);
  inertia.set_xx(Tidy(trace - spread(1, 1), steps));
  inertia.set_yy(Tidy(trace - spread(2, 2), steps));
  inertia.set_zz(Tidy(trace - spread(3, 3), steps));
  inertia.set_xy(Tidy(-spread(1, 2), steps));
  inertia.set_xz(Tidy(-spread(1, 3), steps));
  inertia.set_yz(Tidy(-spread(2, 3), steps));
}

void AddStepChanges(const part::History& history, VolumeChanges changes, double volume,
                    v1::PartReport& report) {
  double rest = volume;
  double largest = volume;
  for (const auto& [path, change] : changes.by_path) {
    rest -= change;
    largest = std::max(largest, std::abs(change));
  }
  changes.by_path[changes.last_path] += rest;
  std::set<std::string> listed;  // A feature is two steps of the history.
  for (const part::Step& step : history.steps) {
    if (!listed.insert(step.path).second) continue;
    v1::StepChange& entry = *report.add_steps();
    entry.set_id(step.id);
    entry.set_path(step.path);
    entry.set_volume_change_mm3(Tidy(changes.by_path[step.path], StepsForTenDigits(largest)));
  }
}

void AddHoles(std::span<const MeasuredBody> bodies, AnalyticFaces& analytic,
              v1::PartReport& report) {
  std::multimap<const part::Step*, v1::Hole> by_maker;
  for (const MeasuredBody& body : bodies) {
    for (const FoundHole& found : HolesIn(body.graph, *body.body, analytic)) {
      v1::Hole& hole = by_maker.emplace(found.maker, v1::Hole())->second;
      hole.set_diameter_mm(Tidy(found.diameter));
      Set(*hole.mutable_axis(), found.line.Direction().XYZ(), 1e12);
      Set(*hole.mutable_entry_mm(), found.line.Location().XYZ(), 1e6);
      hole.set_depth_mm(Tidy(found.depth, 1e6));
      hole.set_through(found.is_through);
      hole.set_made_by(NameOf(*found.maker));
      if (bodies.size() > 1) hole.set_body(body.name);
    }
  }
  for (auto& [maker, hole] : by_maker) *report.add_holes() = std::move(hole);
}

}  // namespace

MassProperties TotalOf(std::span<const MeasuredBody> bodies) {
  MassProperties total;
  for (const MeasuredBody& body : bodies) total.Include(body.properties);
  return total;
}

v1::PartReport ReportOf(const part::History& history, std::span<const MeasuredBody> bodies,
                        std::span<const NamedEdge> edges, VolumeChanges changes,
                        AnalyticFaces& analytic) {
  const double density = history.density_g_cm3 / 1000;  // This is in g/mm3.
  v1::PartReport report;
  Bnd_Box all_bounds;
  for (const auto& [name, body, solids, graph, properties] : bodies) {
    const std::vector<TopoDS_Face>& faces = graph.faces;
    for (size_t i = 0; i < faces.size(); ++i) {
      v1::Face& face = *report.add_faces();
      Describe(faces[i], properties.faces.at(i), body->LineageOf(faces[i]), face);
      Set(*face.mutable_point_mm(), PointWithin(faces[i], analytic.Of(faces[i])).Location().XYZ());
      if (bodies.size() > 1) face.set_body(name);
    }
    const Bnd_Box bounds = TightBounds(solids);
    all_bounds.Add(bounds);
    v1::Body& entry = *report.add_bodies();
    entry.set_name(name);
    entry.set_volume_mm3(TidyVolume(properties.volume));
    entry.set_mass_g(TidyVolume(properties.volume * density));
    entry.set_solid_count(solids.NbChildren());
    SetBounds(bounds, entry);
    report.set_solid_count(report.solid_count() + entry.solid_count());
  }
  const MassProperties total = TotalOf(bodies);
  report.set_volume_mm3(TidyVolume(total.volume));
  report.set_surface_area_mm2(Tidy(total.area));
  Set(*report.mutable_centroid_mm(), total.centroid);
  SetBounds(all_bounds, report);
  report.set_mass_g(TidyVolume(total.volume * density));
  report.set_material(history.material);
  report.set_density_g_cm3(history.density_g_cm3);
  SetInertia(total.spread * density, *report.mutable_inertia_g_mm2());
  AddStepChanges(history, std::move(changes), total.volume, report);
  AddHoles(bodies, analytic, report);
  for (const NamedEdge& edge : edges) Describe(edge, *report.add_edges());
  return report;
}

}  // namespace mechc::worker

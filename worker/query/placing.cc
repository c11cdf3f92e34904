#include "worker/query/placing.h"

#include <algorithm>
#include <ranges>

#include <BRepAdaptor_Surface.hxx>
#include <BRepGProp.hxx>
#include <GProp_GProps.hxx>
#include <fmt/format.h>

#include "worker/io/notices.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/surfaces.h"
#include "worker/kernel/transforms.h"
#include "worker/query/faces.h"

namespace mechc::worker {
namespace {

// A face whose normal is within this many radians of a world axis looks exactly along it.
constexpr double kAlongAxisAngle = 1e-9;

// A seat is some flat faces, with the plane that sketches and holes on them use.
struct Seat {
  std::vector<TopoDS_Face> faces;
  gp_Dir outward;
  gp_Ax3 axes;  // Its x is u, and its y is v.
  Point centroid;
};

gp_Pnt CentroidOf(const std::vector<TopoDS_Face>& faces, const gp_Ax1& plane) {
  constexpr double kStepsPerMm = 1e9;  // A hole a hair off a true centre troubles the kernel.
  GProp_GProps area;
  BRepGProp::SurfaceProperties(Together({faces.begin(), faces.end()}), area, /*Eps=*/1e-12);
  gp_XYZ centroid = area.CentreOfMass().XYZ();
  for (int axis = 1; axis <= 3; ++axis)
    centroid.SetCoord(axis, std::round(centroid.Coord(axis) * kStepsPerMm) / kStepsPerMm);
  const gp_XYZ normal = plane.Direction().XYZ();
  return centroid - normal * (centroid - plane.Location().XYZ()).Dot(normal);
}

Seat SeatOf(const part::FacePlane& on, size_t own, const Model& model) {
  std::vector<TopoDS_Face> faces = FacesAt(on.faces, own, model);
  const std::optional<gp_Ax1> plane = PlaneOfAll(faces);
  if (!plane) {
    throw Rejected(on.faces.path, faces.size() == 1 ? Reason::kBadValue : Reason::kAmbiguous,
                   faces.size() == 1
                       ? "selects a curved face, but needs a flat one; give a sketch a plane, or a "
                         "hole an axis"
                       : fmt::format(R"(selects {} faces that do not lie in one plane; narrow it, )"
                                     R"(as with "boss.top" or {{"near": [x, y, z]}})",
                                     faces.size()));
  }
  const gp_Pnt centroid = CentroidOf(faces, *plane);
  const gp_Dir outward = plane->Direction();
  std::optional<gp_Ax3> axes = WorldPlaneAlong(outward);
  if (!axes)
    return {std::move(faces), outward, gp_Ax3(centroid, outward, gp::DZ().Crossed(outward)), {}};
  const gp_Dir normal = axes->Direction();
  axes->SetLocation(on.is_from_centroid ? centroid.XYZ()
                                        : normal.XYZ() * normal.XYZ().Dot(centroid.XYZ()));
  const gp_Vec offset(axes->Location(), centroid);
  return {std::move(faces),
          normal.Dot(outward) > 0 ? normal : -normal,
          *axes,
          {offset.Dot(axes->XDirection()), offset.Dot(axes->YDirection())}};
}

void PlaceSketch(part::Sketch& sketch, size_t own, Model& model) {
  if (!sketch.on) return;
  const Seat seat = SeatOf(*sketch.on, own, model);
  sketch.plane = {.origin = ConstantsOf(seat.axes.Location().XYZ() +
                                        seat.outward.XYZ() * sketch.plane.offset.value),
                  .z = ConstantsOf(seat.axes.Direction().XYZ()),
                  .x = ConstantsOf(seat.axes.XDirection().XYZ())};
  sketch.up = ConstantsOf(seat.outward.XYZ());
  model.seats[&sketch] = std::make_shared<SeatedSketch>(seat.faces, sketch.plane, sketch.up);
}

void PlaceHole(const Seat& seat, part::Hole& hole, part::Step& step) {
  const double u = hole.is_centred[0] ? seat.centroid.x : step.frame.origin[0].value;
  const double v = hole.is_centred[1] ? seat.centroid.y : step.frame.origin[1].value;
  const gp_Pnt centre(seat.axes.Location().XYZ() + seat.axes.XDirection().XYZ() * u +
                      seat.axes.YDirection().XYZ() * v);
  const Shapes faces(seat.faces.begin(), seat.faces.end());
  if (!Ruler(faces).IsWithin(hole.MouthRadius() - kLevelMm, centre)) {
    throw Rejected(
        step.path, Reason::kTouchesNothing,
        fmt::format("is a hole at u = {:g}, v = {:g}, which is {} and off its face; that "
                    "runs {}, with its centroid at u = {:g}, v = {:g}",
                    u, v, InWords(centre), InWords(TightBounds(Together(faces))), seat.centroid.x,
                    seat.centroid.y));
  }
  step.frame = {.origin = ConstantsOf(centre.XYZ()), .z = ConstantsOf(seat.outward.XYZ())};
  hole.is_centred = {};
  hole.has_start = true;
}

void PlaceStep(const Seat& seat, part::Step& step) {
  if (auto* hole = std::get_if<part::Hole>(&step.operation)) return PlaceHole(seat, *hole, step);
  step.frame.origin = ConstantsOf(seat.axes.Location().XYZ());
  step.frame.z = ConstantsOf(seat.outward.XYZ());
}

template <typename Item>
Item& Editable(const Item& item, std::vector<Item>& list) {
  return list[&item - list.data()];
}

}  // namespace

std::optional<gp_Ax3> WorldPlaneAlong(const gp_Dir& normal) {
  for (const gp_Ax3& axes :
       {gp_Ax3(gp::Origin(), gp::DZ(), gp::DX()), gp_Ax3(gp::Origin(), -gp::DY(), gp::DX()),
        gp_Ax3(gp::Origin(), gp::DX(), gp::DY())}) {
    if (axes.Direction().IsParallel(normal, kAlongAxisAngle)) return axes;
  }
  return std::nullopt;
}

std::vector<TopoDS_Face> FacesAt(const part::FaceReference& reference, size_t own,
                                 const Model& model) {
  return SelectSome(model.pieces[reference.body.value_or(own)].body, reference.query,
                    {model.history, reference.path});
}

std::optional<gp_Ax1> PlaneOfAll(const std::vector<TopoDS_Face>& faces) {
  const std::optional<gp_Dir> outward = FlatNormal(faces.front());
  if (!outward) return std::nullopt;
  const BRepAdaptor_Surface surface(faces.front());
  const gp_Ax1 plane(surface.Value(surface.FirstUParameter(), surface.FirstVParameter()), *outward);
  const auto shares_it = [&](const TopoDS_Face& face) {
    return LiesIn(face, plane) && FlatNormal(face).value().Dot(*outward) > 0;
  };
  return std::ranges::all_of(faces, shares_it) ? std::optional(plane) : std::nullopt;
}

void PlaceOnFaces(const part::Step& step, Model& model) {
  if (!step.reads_body || model.placed.contains(&step)) return;
  // A sweep does not use the plane of its profile.
  const size_t unplaced = part::ShapeOf<part::Sweep>(step) != nullptr ? 1 : 0;
  const std::vector<size_t> sketches = SketchesOf(step);
  for (const size_t place : sketches | std::views::drop(unplaced))
    PlaceSketch(model.history.sketches[place], step.body, model);
  part::Step& placed = Editable(step, model.history.steps);
  if (step.on) PlaceStep(SeatOf(*step.on, step.body, model), placed);
  model.placed[&step] = std::make_shared<part::Step>(placed);
}

void RestorePlaces(Model& model) {
  for (const auto& [step, placed] : model.placed) Editable(*step, model.history.steps) = *placed;
  for (const auto& [sketch, seated] : model.seats) {
    part::Sketch& own = Editable(*sketch, model.history.sketches);
    own.plane = seated->plane;
    own.up = seated->up;
  }
}

}  // namespace mechc::worker

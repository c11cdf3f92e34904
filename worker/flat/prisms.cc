#include "worker/flat/prisms.h"

#include <set>

#include <GeomAdaptor_Curve.hxx>
#include <gp_Ax3.hxx>
#include <gp_Circ.hxx>

#include "core/geometry/arcs.h"
#include "core/geometry/moments.h"
#include "worker/flat/declined.h"
#include "worker/io/notices.h"
#include "worker/kernel/transforms.h"
#include "worker/query/placing.h"
#include "worker/sketch/profile.h"

namespace mechc::worker::flat {
namespace {

gp_Trsf PlacementAt(const gp_Ax3& axes) {
  gp_Trsf move;
  move.SetDisplacement(gp::XOY(), axes);
  return move;
}

void RequireUpright(const gp_Dir& way, const Setting& setting) {
  if (!AreParallel(way, setting.upright)) throw Declined(kAnotherWay);
}

Figure Disc(double radius, std::string role) {
  Figure disc{.edges = {}, .sides = {0, 0, 0, 0}, .roles = {std::move(role)}};
  for (Point spoke{radius, 0}; disc.edges.size() < 4; spoke = Left(spoke))
    disc.edges.push_back({spoke, Left(spoke), {}, radius, kWholeTurn / 4});
  return disc;
}

Shape FlatShape(const part::Cuboid& box, const part::Step& step, const Setting& setting) {
  constexpr std::array<std::array<const char*, 2>, 3> kRoles{
      {{"left", "right"}, {"front", "back"}, {"bottom", "top"}}};
  const std::array axes{gp::DX(), gp::DY(), gp::DZ()};
  const gp_Trsf turning = TurnsOf(step.frame);
  const size_t w =
      std::ranges::find_if(axes,
                           [&](const gp_Dir& axis) {
                             return AreParallel(axis.Transformed(turning), setting.upright);
                           }) -
      axes.begin();
  if (w == axes.size()) throw Declined(kAnotherWay);
  const size_t u = (w + 1) % 3;
  const size_t v = (w + 2) % 3;
  const Point far{box.size.at(u).value, box.size.at(v).value};
  const Figure figure{SharpLoop(std::array{Point{}, Point{far.x, 0}, far, Point{0, far.y}}),
                      {0, 1, 2, 3},
                      {kRoles.at(v)[0], kRoles.at(u)[1], kRoles.at(v)[1], kRoles.at(u)[0]}};
  const gp_XYZ corner = ToXyz(step.frame.origin) - ToXyz(box.size) * (box.is_centred ? 0.5 : 0);
  return {Prism{figure, 0, box.size.at(w).value, kRoles.at(w)[0], kRoles.at(w)[1]},
          turning * PlacementAt({corner, axes.at(w), axes.at(u)})};
}

Shape FlatShape(const part::Cylinder& cylinder, const part::Step& step, const Setting& setting) {
  const gp_Trsf place =
      TurnsOf(step.frame) * PlacementAt({ToXyz(step.frame.origin), ToXyz(cylinder.axis)});
  RequireUpright(gp::DZ().Transformed(place), setting);
  const double height = cylinder.height.value;
  const double base = cylinder.is_centred ? -height / 2 : 0;
  return {Prism{Disc(cylinder.radius.value, "side"), base, base + height, "base", "top"}, place};
}

// The plane of a face that looks along a world axis, as it would be if it held the origin.
struct SeatPlane {
  SeatPlane(const part::FacePlane& on, const Setting& setting) {
    const part::FaceQuery& query = on.faces.query;
    if (on.faces.body || query.rule != part::FaceQuery::kFacing || !AsWorldAxis(query.vector))
      throw Declined(
          R"(uses a face that is not given by its direction, as in "top" or "boss.top")");
    seat.outward = ToXyz(query.vector);
    RequireUpright(seat.outward, setting);
    axes = WorldPlaneAlong(seat.outward).value();
    seat.makers = Mapped(query.makers, [&](size_t place) -> const part::Step* {
      return &setting.model.history.steps[place];
    });
    seat.sense = axes.Direction().Dot(seat.outward);
  }

  // Moves the plane's origin to the guessed centroid of the face, along u, v or both.
  std::optional<Guess> Centre(bool along_u, bool along_v, const Setting& setting) {
    if (!along_u && !along_v) return std::nullopt;
    const Guess guess{
        setting.centre_of(seat.makers),
        axes.XDirection().XYZ() * (along_u ? 1 : 0) + axes.YDirection().XYZ() * (along_v ? 1 : 0)};
    axes.SetLocation(guess.centre.Multiplied(guess.mask));
    return guess;
  }

  Seat seat{};
  gp_Ax3 axes;
};

bool MayHaveOnlyArcs(const part::Sketch& sketch) {
  const auto has_spline = [](const Contour& contour) {
    return std::ranges::any_of(
        contour, [](const Curve& curve) { return std::holds_alternative<Spline>(curve); });
  };
  return sketch.contours.empty() ? std::holds_alternative<part::Combination>(sketch.figure)
                                 : std::ranges::none_of(sketch.contours, has_spline);
}

Edge EdgeOf(const Link& link) {
  const auto flat = [](const gp_Pnt& point) { return Point{point.X(), point.Y()}; };
  const GeomAdaptor_Curve curve(link);
  const Edge chord{flat(link->StartPoint()), flat(link->EndPoint())};
  if (curve.GetType() == GeomAbs_Line) return chord;
  if (curve.GetType() != GeomAbs_Circle) throw Declined(kNotFlat);
  const gp_Circ circle = curve.Circle();
  return {chord.from, chord.to, flat(circle.Location()), circle.Radius(),
          (curve.LastParameter() - curve.FirstParameter()) * circle.Axis().Direction().Z()};
}

Figure FigureOf(const part::Sketch& sketch, const part::Step& user, const Model& model) {
  if (!MayHaveOnlyArcs(sketch)) throw Declined(kNotFlat);
  const auto outline = UnlessUnsound([&] { return ProfileOf(sketch, user, model); });
  if (!outline || outline->faces.size() > 1) throw Declined("has a sketch of several pieces");
  Figure figure;
  for (const auto& [link, name] : outline->curves) {
    AppendShortArcs(EdgeOf(link), figure.edges);
    figure.sides.resize(figure.edges.size(), figure.roles.size());
    figure.roles.push_back(name);
  }
  if (std::set(figure.roles.begin(), figure.roles.end()).size() < figure.roles.size())
    throw Declined("has a sketch with a side in several pieces");
  if (MomentsAbout({}, figure.edges).area < 0) figure.edges = Mapped(figure.edges, Reversed);
  return figure;
}

// Returns the heights of the start and the end, if it goes up from z = 0.
std::pair<double, double> EndsOf(const part::Extrude& extrude, bool adds) {
  const auto* distance = std::get_if<part::Number>(&extrude.end);
  const bool cuts_through = !adds && std::holds_alternative<part::Extrude::Through>(extrude.end);
  const bool ends_on_face =
      std::holds_alternative<part::FaceReference>(extrude.end) && !extrude.is_symmetric;
  if (distance == nullptr && !cuts_through && !ends_on_face)
    throw Declined("ends where it meets something");
  const double length = distance == nullptr ? kEndless : distance->value;
  return extrude.is_symmetric ? std::pair(-length / 2, length / 2) : std::pair(0.0, length);
}

Shape FlatShape(const part::Extrude& extrude, const part::Step& step, const Setting& setting) {
  if (extrude.draft_deg.value != 0 || extrude.twist_deg.value != 0) throw Declined(kNotFlat);
  const bool adds = std::get<part::Solid>(step.operation).boolean == part::Boolean::kAdd;
  const auto [start, end] = EndsOf(extrude, adds);
  part::Sketch sketch = setting.model.history.sketches[extrude.sketch];
  Shape shape;
  gp_XYZ up = ToXyz(sketch.up);
  if (sketch.on) {
    SeatPlane plane(*sketch.on, setting);
    const bool is_centred = sketch.on->is_from_centroid;
    shape.guess = plane.Centre(is_centred, is_centred, setting);
    shape.seat = plane.seat;
    up = plane.seat.outward.XYZ();
    // Lettering is mirrored if its face looks against the plane's normal.
    sketch.up = sketch.on->faces.query.vector;
    sketch.plane.z = ConstantsOf(plane.axes.Direction().XYZ());
    shape.place = Shift(up * sketch.plane.offset.value) * PlacementAt(plane.axes);
  } else {
    shape.place = PlacementOf(AxesOf(sketch.plane));
  }
  const gp_Dir way = extrude.direction ? ToXyz(*extrude.direction) : up * (adds ? 1 : -1);
  const gp_Dir normal = gp::DZ().Transformed(shape.place);
  if (!AreParallel(way, normal)) throw Declined(kNotFlat);
  shape.place = TurnsOf(step.frame) * Shift(ToXyz(step.frame.origin)) * shape.place;
  RequireUpright(gp::DZ().Transformed(shape.place), setting);
  Figure figure = FigureOf(sketch, step, setting.model);
  shape.form = way.Dot(normal) > 0 ? Prism{std::move(figure), start, end, "start", "end"}
                                   : Prism{std::move(figure), -end, -start, "end", "start"};
  if (const auto* faces = std::get_if<part::FaceReference>(&extrude.end))
    std::get<Prism>(shape.form).until = SeatPlane({*faces}, setting).seat;
  return shape;
}

Shape FlatShape(const auto& /*shape*/, const part::Step& /*step*/, const Setting& /*setting*/) {
  throw Declined(kNotFlat);
}

Shape HoleOnFace(const part::Hole& hole, const part::Step& step, const Setting& setting) {
  SeatPlane plane(step.on.value(), setting);
  const bool from_centroid = step.on.value().is_from_centroid;
  Shape shape;
  shape.guess = plane.Centre(from_centroid || hole.is_centred[0],
                             from_centroid || hole.is_centred[1], setting);
  shape.seat = {plane.seat.outward, plane.seat.makers, 1};
  const gp_Pnt centre(step.frame.origin[0].value, step.frame.origin[1].value, 0);
  shape.place = PlacementAt({centre.Transformed(PlacementAt(plane.axes)), plane.seat.outward});
  return shape;
}

Shape HoleInWorld(const part::Hole& hole, const part::Step& step, const Setting& setting) {
  const gp_Dir side = ToXyz(step.frame.z);
  RequireUpright(side, setting);
  gp_XYZ mask;
  for (int axis = 1; axis <= 3; ++axis) {
    const bool is_own_axis = std::abs(side.Coord(axis)) == 1;
    mask.SetCoord(axis, hole.is_centred.at(axis - 1) && !is_own_axis ? 1 : 0);
  }
  Shape shape;
  gp_XYZ point = ToXyz(step.frame.origin);
  if (mask.Modulus() > 0)
    point += shape.guess.emplace(setting.centre_of({}), mask).centre.Multiplied(mask);
  shape.place = PlacementAt({point, side});
  return shape;
}

Shape FlatHole(const part::Hole& hole, const part::Step& step, const Setting& setting) {
  if (hole.tip_angle_deg) throw Declined("is a hole with a pointed end");
  Shape shape = step.on ? HoleOnFace(hole, step, setting) : HoleInWorld(hole, step, setting);
  Drill& drill = shape.form.emplace<Drill>(Disc(hole.diameter.value / 2, "wall"));
  if (hole.counterbore) drill.mouth = Disc(hole.MouthRadius(), "counterbore");
  if (hole.countersink) drill.mouth = Disc(hole.MouthRadius(), "countersink");
  if (hole.axial_coordinate) {
    const part::WorldAxis side = AsWorldAxis(step.frame.z).value();
    drill.axial_height =
        side.sign * (hole.axial_coordinate->value - step.frame.origin.at(side.index).value);
  }
  return shape;
}

}  // namespace

bool AreParallel(const gp_Dir& one, const gp_Dir& other) {
  return one.XYZ().CrossMagnitude(other.XYZ()) < kSameAngle / 100;
}

std::vector<gp_Dir> UprightsOf(const part::Step& step, const part::History& history) {
  std::vector<gp_Dir> ways;
  if (part::ShapeOf<part::Cuboid>(step) != nullptr) ways = {gp::DZ(), gp::DY(), gp::DX()};
  if (const auto* cylinder = part::ShapeOf<part::Cylinder>(step)) ways = {ToXyz(cylinder->axis)};
  if (const auto* extrude = part::ShapeOf<part::Extrude>(step))
    ways = {ToXyz(history.sketches[extrude->sketch].plane.z)};
  for (gp_Dir& way : ways) way.Transform(TurnsOf(step.frame));
  return ways;
}

Shape ShapeOf(const part::Step& step, const Setting& setting) try {
  if (const auto* hole = std::get_if<part::Hole>(&step.operation))
    return FlatHole(*hole, step, setting);
  return std::visit([&](const auto& shape) { return FlatShape(shape, step, setting); },
                    std::get<part::Solid>(step.operation).shape);
} catch (const Rejected&) {
  throw Declined("has a sketch that cannot be made");
}

}  // namespace mechc::worker::flat

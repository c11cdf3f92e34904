#include "worker/shapes/solid.h"

#include <BRepPrimAPI_MakeBox.hxx>
#include <BRepPrimAPI_MakeCone.hxx>
#include <BRepPrimAPI_MakeCylinder.hxx>
#include <BRepPrimAPI_MakeSphere.hxx>
#include <BRepPrimAPI_MakeTorus.hxx>
#include <fmt/format.h>

#include "worker/kernel/transforms.h"
#include "worker/naming/roles.h"
#include "worker/naming/settling.h"

namespace mechc::worker {
namespace {

gp_XYZ PositionOf(const Site& site) { return ToXyz(site.step.frame.origin); }

// Returns the axes at the base of a cylinder or a cone.
gp_Ax2 BaseOf(const auto& round, const Site& site) {
  const gp_Dir axis = ToXyz(round.axis);
  return {PositionOf(site) - axis.XYZ() * (round.is_centred ? round.height.value / 2 : 0), axis};
}

Body Placed(const Body& body, const Site& site) {
  return site.Turning().Form() == gp_Identity ? body : body.Copy(site.Turning());
}

Body PlacedPrimitive(const TopoDS_Shape& solid, const Site& site) {
  return Placed(Body::Primitive(solid, site.step), site);
}

// A flat face's role is the end of the axis that it looks toward, before any turn.
Body WithEndsNamed(Body body, const gp_Dir& axis, const Site& site) {
  NameFaces(body, site.step, [way = axis.Transformed(site.Turning())](const TopoDS_Face& face) {
    const std::optional<gp_Dir> normal = FlatNormal(face);
    return !normal ? "side" : normal->Dot(way) > 0 ? "top" : "base";
  });
  return body;
}

Body Build(const part::Cuboid& box, const Site& site) {
  const gp_XYZ size = ToXyz(box.size);
  const gp_Pnt corner(PositionOf(site) - size * (box.is_centred ? 0.5 : 0));
  Body body = PlacedPrimitive(BRepPrimAPI_MakeBox(corner, size.X(), size.Y(), size.Z()), site);
  // The kernel lists a box's faces in this order.
  constexpr std::array kRoles{"left", "right", "front", "back", "bottom", "top"};
  NameFaces(body, site.step,
            [&, i = 0](const TopoDS_Face& /*face*/) mutable { return kRoles.at(i++); });
  return body;
}

Body Build(const part::Cylinder& cylinder, const Site& site) {
  BRepPrimAPI_MakeCylinder solid(BaseOf(cylinder, site), cylinder.radius.value,
                                 cylinder.height.value);
  return WithEndsNamed(PlacedPrimitive(solid, site), ToXyz(cylinder.axis), site);
}

Body Build(const part::Sphere& sphere, const Site& site) {
  BRepPrimAPI_MakeSphere solid(gp_Pnt(PositionOf(site)), sphere.radius.value);
  return WithEndsNamed(PlacedPrimitive(solid, site), gp::DZ(), site);
}

Body Build(const part::Cone& cone, const Site& site) {
  if (std::abs(cone.radius.value - cone.top_radius.value) < kSameMm)
    return Build(part::Cylinder{cone.radius, cone.height, cone.axis, cone.is_centred}, site);
  BRepPrimAPI_MakeCone solid(BaseOf(cone, site), cone.radius.value, cone.top_radius.value,
                             cone.height.value);
  return WithEndsNamed(PlacedPrimitive(solid, site), ToXyz(cone.axis), site);
}

Body Build(const part::Torus& torus, const Site& site) {
  BRepPrimAPI_MakeTorus solid(gp_Ax2(PositionOf(site), ToXyz(torus.axis)), torus.radius.value,
                              torus.tube_radius.value);
  return WithEndsNamed(PlacedPrimitive(solid, site), ToXyz(torus.axis), site);
}

}  // namespace

std::string Site::Path(std::string_view param) const {
  return fmt::format("{}.params.{}", step.path, param);
}

gp_Trsf Site::Turning() const { return copy * TurnsOf(step.frame); }

gp_Trsf Site::PlaneOf(const part::Sketch& sketch) const {
  part::Axes plane = AxesOf(sketch.plane);
  plane.origin = ValueOf(step.frame.origin) + plane.origin;
  return PlacementOf(plane);
}

Body Turned(const TopoDS_Shape& shape, const Site& site) {
  return Placed({shape, site.step}, site);
}

bool EndsOnBody(const part::Solid& solid) {
  const auto* extrude = std::get_if<part::Extrude>(&solid.shape);
  return extrude != nullptr && !std::holds_alternative<part::Number>(extrude->end);
}

Body BuildSolid(const Site& site) {
  Body body = std::visit([&](const auto& shape) { return Build(shape, site); },
                         std::get<part::Solid>(site.step.operation).shape);
  NameTheRest(body, site.step);
  NamePieces(body);
  return body;
}

}  // namespace mechc::worker

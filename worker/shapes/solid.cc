#include "worker/shapes/solid.h"

#include <BRepPrimAPI_MakeBox.hxx>
#include <BRepPrimAPI_MakeCone.hxx>
#include <BRepPrimAPI_MakeCylinder.hxx>
#include <BRepPrimAPI_MakeSphere.hxx>
#include <BRepPrimAPI_MakeTorus.hxx>
#include <fmt/format.h>

#include "worker/kernel/transforms.h"

namespace mechc::worker {
namespace {

gp_XYZ PositionOf(const Site& site) { return ToXyz(site.step.frame.origin); }

// Returns the axes at the base of a cylinder or a cone.
gp_Ax2 BaseOf(const auto& round, const Site& site) {
  const gp_Dir axis = ToXyz(round.axis);
  return {PositionOf(site) - axis.XYZ() * (round.is_centred ? round.height.value / 2 : 0), axis};
}

Body Build(const part::Cuboid& box, const Site& site) {
  const gp_XYZ size = ToXyz(box.size);
  const gp_Pnt corner(PositionOf(site) - size * (box.is_centred ? 0.5 : 0));
  return Turned(BRepPrimAPI_MakeBox(corner, size.X(), size.Y(), size.Z()), site);
}

Body Build(const part::Cylinder& cylinder, const Site& site) {
  return Turned(BRepPrimAPI_MakeCylinder(BaseOf(cylinder, site), cylinder.radius.value,
                                         cylinder.height.value),
                site);
}

Body Build(const part::Sphere& sphere, const Site& site) {
  return Turned(BRepPrimAPI_MakeSphere(gp_Pnt(PositionOf(site)), sphere.radius.value), site);
}

Body Build(const part::Cone& cone, const Site& site) {
  if (std::abs(cone.radius.value - cone.top_radius.value) < kSameMm)
    return Build(part::Cylinder{cone.radius, cone.height, cone.axis, cone.is_centred}, site);
  return Turned(BRepPrimAPI_MakeCone(BaseOf(cone, site), cone.radius.value, cone.top_radius.value,
                                     cone.height.value),
                site);
}

Body Build(const part::Torus& torus, const Site& site) {
  return Turned(BRepPrimAPI_MakeTorus(gp_Ax2(PositionOf(site), ToXyz(torus.axis)),
                                      torus.radius.value, torus.tube_radius.value),
                site);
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
  const Body body(shape, site.step);
  return site.Turning().Form() == gp_Identity ? body : body.Copy(site.Turning());
}

bool EndsOnBody(const part::Solid& solid) {
  const auto* extrude = std::get_if<part::Extrude>(&solid.shape);
  return extrude != nullptr && !std::holds_alternative<part::Number>(extrude->end);
}

Body BuildSolid(const Site& site) {
  return std::visit([&](const auto& shape) { return Build(shape, site); },
                    std::get<part::Solid>(site.step.operation).shape);
}

}  // namespace mechc::worker

// Sews flat faces into a solid.

#include <BRepBuilderAPI_MakeFace.hxx>
#include <BRepBuilderAPI_MakePolygon.hxx>
#include <fmt/format.h>

#include "worker/kernel/skins.h"
#include "worker/kernel/transforms.h"
#include "worker/naming/roles.h"
#include "worker/shapes/solid.h"

namespace mechc::worker {

Body Build(const part::Polyhedron& polyhedron, const Site& site) {
  const gp_XYZ position = ToXyz(site.step.frame.origin);
  const auto face_within = [&](const std::vector<part::Xyz>& corners) -> TopoDS_Shape {
    BRepBuilderAPI_MakePolygon outline;
    for (const part::Xyz corner : corners) outline.Add(gp_Pnt(position + ToXyz(corner)));
    outline.Close();
    return BRepBuilderAPI_MakeFace(outline.Wire(), /*OnlyPlane=*/true);
  };
  Body body = Turned(SewnSolid(Mapped(polyhedron.faces, face_within)), site);
  NameFaces(body, site.step, [number = 0](const TopoDS_Face& /*face*/) mutable {
    return fmt::format("facet{}", ++number);
  });
  return body;
}

}  // namespace mechc::worker

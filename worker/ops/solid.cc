#include "worker/ops/solid.h"

#include <algorithm>

#include <BRepBuilderAPI_MakeEdge.hxx>
#include <BRepBuilderAPI_MakeWire.hxx>
#include <BRepBuilderAPI_Transform.hxx>
#include <BRepPrimAPI_MakeBox.hxx>
#include <BRepPrimAPI_MakeCylinder.hxx>
#include <BRepPrimAPI_MakePrism.hxx>
#include <BRepPrimAPI_MakeRevol.hxx>
#include <BRepPrimAPI_MakeSphere.hxx>
#include <gp_Ax3.hxx>
#include <gp_Circ.hxx>

#include "worker/checks/validity.h"
#include "worker/io/notices.h"
#include "worker/kernel/transforms.h"
#include "worker/kernel/wire.h"
#include "worker/ops/loft.h"

namespace mechc::worker {
namespace {

using namespace part;

bool IsOneArc(const Edge& a, const Edge& b) {
  return a.sweep * b.sweep > 0 && Length(a.centre - b.centre) < kSameMm / 100;
}

// Arcs of one circle become one edge, so that the end of a slot is one face.
TopoDS_Wire WireOf(Loop loop, std::optional<Point> zero = {}) {
  const auto last_of_run = std::ranges::adjacent_find(loop, std::not_fn(IsOneArc));
  if (last_of_run == loop.end()) {
    const Point x = zero.value_or(Point{1, 0});
    const gp_Ax2 axes({loop[0].centre.x, loop[0].centre.y, 0}, gp::DZ(), {x.x, x.y, 0});
    return BRepBuilderAPI_MakeWire(BRepBuilderAPI_MakeEdge(gp_Circ(axes, loop[0].radius)));
  }
  if (IsOneArc(loop.back(), loop.front())) std::ranges::rotate(loop, last_of_run + 1);
  std::vector<Bend> bends;
  for (size_t i = 0; i < loop.size();) {
    const Point start = loop[i].from;
    double sweep = loop[i].sweep;
    for (++i; i < loop.size() && IsOneArc(loop[i - 1], loop[i]); ++i) sweep += loop[i].sweep;
    bends.push_back({start, std::tan(sweep / 4)});
  }
  return MakeWire(bends, zero);
}

// Builds each kind of solid with its origin at a position.
struct Builder {
  TopoDS_Shape operator()(const Cuboid& box) const {
    const gp_XYZ size = ToXyz(box.size);
    const gp_Pnt corner(position.XYZ() - size * (box.is_centred ? 0.5 : 0));
    return BRepPrimAPI_MakeBox(corner, size.X(), size.Y(), size.Z());
  }

  TopoDS_Shape operator()(const Cylinder& cylinder) const {
    const gp_Dir axis = ToXyz(cylinder.axis);
    const double height = cylinder.height.value;
    const gp_Pnt base(position.XYZ() - axis.XYZ() * (cylinder.is_centred ? height / 2 : 0));
    return BRepPrimAPI_MakeCylinder(gp_Ax2(base, axis), cylinder.radius.value, height);
  }

  TopoDS_Shape operator()(const Sphere& sphere) const {
    return BRepPrimAPI_MakeSphere(position, sphere.radius.value);
  }

  TopoDS_Shape operator()(const Extrude& extrude) const {
    return BRepPrimAPI_MakePrism(
        FaceOf(sketches[extrude.sketch]),
        gp_Vec(ToXyz(extrude.direction)).Normalized() * extrude.distance.value);
  }

  TopoDS_Shape operator()(const Revolve& revolve) const {
    // The kernel sweeps an arc into a true torus only if its angles count from straight outward.
    const Sketch& sketch = sketches[revolve.sketch];
    const Axes plane = AxesOf(sketch.plane);
    const Xyz outward = plane.z.Cross(ValueOf(revolve.axis)).Unit();
    const Point across{outward.Dot(plane.x), outward.Dot(plane.y)};
    double side = 0;
    for (const Edge& edge : sketch.loops.front())
      side += outward.Dot(plane.origin) + Dot(edge.from, across);
    return BRepPrimAPI_MakeRevol(FaceOf(sketch, side < 0 ? -across : across),
                                 gp_Ax1(position, ToXyz(revolve.axis)),
                                 Radians(revolve.angle_deg.value));
  }

  TopoDS_Shape operator()(const Loft& loft) const {
    std::vector<TopoDS_Wire> sections;
    for (const size_t place : loft.sketches) {
      const Sketch& sketch = sketches[place];
      sections.push_back(TopoDS::Wire(InPlace(WireOf(sketch.loops.front()), sketch)));
    }
    return Lofted(sections, loft.is_ruled);
  }

  TopoDS_Shape FaceOf(const Sketch& sketch, std::optional<Point> zero = {}) const {
    const auto wires = Mapped(sketch.loops, [&](const Loop& loop) { return WireOf(loop, zero); });
    return InPlace(MakeFace(wires), sketch);
  }

  TopoDS_Shape InPlace(const TopoDS_Shape& flat, const Sketch& sketch) const {
    const Axes plane = AxesOf(sketch.plane);
    gp_Trsf move;
    move.SetDisplacement(
        gp::XOY(), gp_Ax3(position.XYZ() + ToXyz(plane.origin), ToXyz(plane.z), ToXyz(plane.x)));
    return BRepBuilderAPI_Transform(flat, move, /*Copy=*/true);
  }

  gp_Pnt position;
  const std::vector<Sketch>& sketches;
};

}  // namespace

Body BuildSolid(const Step& step, const std::vector<Sketch>& sketches) {
  const Solid::Shape& shape = std::get<Solid>(step.operation).shape;
  Body body(std::visit(Builder{ToXyz(step.frame.origin), sketches}, shape), step);
  if (std::holds_alternative<Loft>(shape) && CrossesItself(body.shape())) {
    throw Rejected(step.path + ".params.sections", Reason::kCrossesItself,
                   "gives a skin that passes through itself; add sections, or set ruled");
  }
  return step.frame.turns.empty() ? body : body.Copy(TurnsOf(step.frame));
}

}  // namespace mechc::worker

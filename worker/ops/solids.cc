#include "worker/ops/solids.h"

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
    const gp_XYZ size(box.size[0].value, box.size[1].value, box.size[2].value);
    const gp_Pnt corner(position.XYZ() - size * (box.is_centred ? 0.5 : 0));
    return BRepPrimAPI_MakeBox(corner, size.X(), size.Y(), size.Z());
  }

  TopoDS_Shape operator()(const Cylinder& cylinder) const {
    const gp_Dir axis = Along(cylinder.axis);
    const double height = cylinder.height.value;
    const gp_Pnt base(position.XYZ() - axis.XYZ() * (cylinder.is_centred ? height / 2 : 0));
    return BRepPrimAPI_MakeCylinder(gp_Ax2(base, axis), cylinder.radius.value, height);
  }

  TopoDS_Shape operator()(const Sphere& sphere) const {
    return BRepPrimAPI_MakeSphere(position, sphere.radius.value);
  }

  TopoDS_Shape operator()(const Extrude& extrude) const {
    return BRepPrimAPI_MakePrism(FaceOf(sketches[extrude.sketch]),
                                 gp_Vec(Along(extrude.direction)) * extrude.distance.value);
  }

  TopoDS_Shape operator()(const Revolve& revolve) const {
    // The kernel sweeps an arc into a true torus only if its angles count from straight outward.
    const Sketch& sketch = sketches[revolve.sketch];
    const Point across = revolve.axis.axis == sketch.UAxis() ? Point{0, 1} : Point{1, 0};
    double side = 0;
    for (const Edge& edge : sketch.loops.front()) side += Dot(edge.from, across);
    return BRepPrimAPI_MakeRevol(FaceOf(sketch, side < 0 ? -across : across),
                                 gp_Ax1(position, Along(revolve.axis)),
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
    std::vector<TopoDS_Wire> wires;
    wires.reserve(sketch.loops.size());
    for (const Loop& loop : sketch.loops) wires.push_back(WireOf(loop, zero));
    return InPlace(MakeFace(wires), sketch);
  }

  TopoDS_Shape InPlace(const TopoDS_Shape& flat, const Sketch& sketch) const {
    const gp_Dir u = Along({sketch.UAxis()});
    const gp_Pnt origin(position.XYZ() + Along({sketch.normal}).XYZ() * sketch.offset.value);
    gp_Trsf move;
    move.SetDisplacement(gp::XOY(), gp_Ax3(origin, u.Crossed(Along({sketch.VAxis()})), u));
    return BRepBuilderAPI_Transform(flat, move, /*Copy=*/true);
  }

  gp_Pnt position;
  const std::vector<Sketch>& sketches;
};

}  // namespace

Body BuildFeature(const Feature& feature, const std::vector<Sketch>& sketches) {
  const auto& [x, y, z] = feature.position;
  Body body(std::visit(Builder{{x.value, y.value, z.value}, sketches}, feature.solid),
            feature.step);
  if (std::holds_alternative<Loft>(feature.solid) && CrossesItself(body.shape())) {
    throw Refusal(feature.step.path + ".params.sections", Reason::kCrossesItself,
                  "gives a skin that passes through itself; add sections, or set ruled");
  }
  return body;
}

}  // namespace mechc::worker

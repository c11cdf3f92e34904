#include "worker/part/shell.h"

#include <algorithm>

#include <BOPTools_AlgoTools3D.hxx>
#include <BRepBuilderAPI_MakeVertex.hxx>
#include <BRepExtrema_DistShapeShape.hxx>
#include <BRepOffsetAPI_MakeThickSolid.hxx>
#include <BRep_Builder.hxx>
#include <BRep_Tool.hxx>
#include <IntTools_Context.hxx>
#include <TopoDS_Solid.hxx>

#include "worker/part/notices.h"
#include "worker/part/order.h"
#include "worker/part/search.h"
#include "worker/part/validity.h"

namespace mechc::worker {
namespace {

constexpr double kOffsetToleranceMm = 1e-4;

class Ruler {
 public:
  explicit Ruler(const Shapes& shapes) { distance_.LoadS2(Together(shapes)); }

  double From(const gp_Pnt& point) {
    distance_.LoadS1(BRepBuilderAPI_MakeVertex(point));
    distance_.Perform();
    return distance_.Value();
  }

 private:
  BRepExtrema_DistShapeShape distance_;
};

gp_Ax1 PointAndNormal(const TopoDS_Face& face) {
  gp_Pnt point;
  gp_Pnt2d at;
  if (BOPTools_AlgoTools3D::PointInFace(face, point, at, new IntTools_Context) != 0) {
    throw Unsound("one of its faces has no inside");
  }
  return {point, NormalAt(face, at.X(), at.Y())};
}

// The kernel calls some shells done and valid whose walls are thin, or that it did not hollow. So
// this probes them: all within the thickness of a wall is material, and what lies deeper is not.
void CheckWalls(const TopoDS_Shape& solid, const Shapes& walls, const TopoDS_Shape& hollowed,
                double thickness) {
  const double slack = std::max(10 * kOffsetToleranceMm, thickness / 100);
  Ruler to_walls(walls);
  bool has_inner_wall = false;
  for (const TopoDS_Shape& corner : PartsOf(hollowed, TopAbs_VERTEX)) {
    const gp_Pnt point = BRep_Tool::Pnt(TopoDS::Vertex(corner));
    const double distance = to_walls.From(point);
    if (distance > slack && distance < thickness - slack) throw Unsound("a wall is thin");
    has_inner_wall |= distance >= thickness - slack;
  }
  if (!has_inner_wall) throw Unsound("it is not hollow");

  Ruler to_edges(PartsOf(Together(walls), TopAbs_EDGE));
  for (const TopoDS_Shape& wall : walls) {
    const gp_Ax1 out = PointAndNormal(TopoDS::Face(wall));
    const auto at_depth = [&](double depth) {
      return out.Location().Translated(gp_Vec(out.Direction()) * -depth);
    };
    const gp_Pnt within = at_depth(std::max(thickness - 2 * slack, thickness / 2));
    if (Holds(solid, within) && !Holds(hollowed, within)) throw Unsound("a wall is thin");
    // Near a concave edge, the sharp corner of the inner walls is thicker.
    const gp_Pnt beyond = at_depth(thickness + 2 * slack);
    if (Holds(hollowed, beyond) && to_walls.From(beyond) > thickness + slack &&
        to_edges.From(beyond) > 3 * thickness) {
      throw Unsound("a wall is thick");
    }
  }
}

TopoDS_Shape Hollowed(const TopoDS_Shape& solid, const std::vector<TopoDS_Face>& openings,
                      double thickness) {
  Shapes open;
  Shapes walls;
  for (const TopoDS_Face& face : FacesOf(solid)) {
    const bool is_open =
        std::ranges::any_of(openings, [&](auto& other) { return other.IsSame(face); });
    (is_open ? open : walls).push_back(face);
  }
  BRepOffsetAPI_MakeThickSolid maker;
  maker.MakeThickSolidByJoin(solid, Listed(open), -thickness, kOffsetToleranceMm, BRepOffset_Skin,
                             /*Intersection=*/true, /*SelfInter=*/false, GeomAbs_Intersection);
  if (!maker.IsDone() || maker.Shape().IsNull()) throw Unsound("it cannot offset the faces");
  TopoDS_Shape hollowed = maker.Shape();
  if (open.empty()) {
    // With no opening, what it gives is the cavity.
    const BRep_Builder builder;
    TopoDS_Solid closed;
    builder.MakeSolid(closed);
    for (const TopoDS_Shape& skin : PartsOf(solid, TopAbs_SHELL)) builder.Add(closed, skin);
    const bool is_inside_out = RoughVolume(hollowed) < 0;
    for (const TopoDS_Shape& skin : PartsOf(hollowed, TopAbs_SHELL)) {
      builder.Add(closed, is_inside_out ? skin : skin.Reversed());
    }
    hollowed = closed;
  }
  const Shapes solids = PartsOf(hollowed, TopAbs_SOLID);
  if (solids.size() != 1) throw Unsound("it is not one solid");
  hollowed = InOrder(hollowed);
  const part::Step nobody;
  const double volume = Body(hollowed, nobody).rough_volume();
  if (volume > RoughVolume(solid) * (1 - 1e-9)) throw Unsound("it is not hollow");
  CheckWalls(solid, walls, hollowed, thickness);
  if (CrossesItself(hollowed)) throw Unsound("it crosses itself");
  return hollowed;
}

}  // namespace

Body Shelled(const Body& body, const part::Step& step, const part::Shell& shell) {
  const auto openings_of = [&](const Body& of) {
    return shell.open_face ? OutermostFaces(of.shape(), *shell.open_face)
                           : std::vector<TopoDS_Face>();
  };
  if (shell.open_face && openings_of(body).empty()) {
    throw Refusal(
        step.path + ".params.open_face", Reason::kTouchesNothing,
        "is " + shell.open_face->Name() + ", but no flat face of the target looks that way");
  }
  const Attempt attempt = [&](const Body& copy, double thickness) {
    const std::vector<TopoDS_Face> openings = openings_of(copy);
    Shapes solids;
    for (const TopoDS_Shape& solid : PartsOf(copy.shape(), TopAbs_SOLID)) {
      solids.push_back(Hollowed(solid, openings, thickness));
    }
    const TopTools_ListOfShape unchanged;
    return copy.Becoming(
        Together(solids), [&](const TopoDS_Shape&) -> auto& { return unchanged; }, step);
  };
  return AtSizeOrRefuse(body, shell.thickness.value, step.path + ".params.thickness",
                        "for the kernel to hollow the target", attempt);
}

}  // namespace mechc::worker

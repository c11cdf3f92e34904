#include "worker/part/walls.h"

#include <algorithm>

#include <BOPTools_AlgoTools3D.hxx>
#include <BRepBuilderAPI_MakeVertex.hxx>
#include <BRepExtrema_DistShapeShape.hxx>
#include <BRep_Tool.hxx>
#include <IntTools_Context.hxx>

#include "worker/part/notices.h"

namespace mechc::worker {
namespace {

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

}  // namespace

void CheckWalls(const TopoDS_Shape& solid, const Shapes& walls, const TopoDS_Shape& hollowed,
                double thickness) {
  const double slack = std::max(0.001, thickness / 100);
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

}  // namespace mechc::worker

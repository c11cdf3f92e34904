#include "worker/checks/walls.h"

#include <algorithm>
#include <list>

#include <TopTools_MapOfShape.hxx>

#include "worker/checks/gaps.h"
#include "worker/io/notices.h"
#include "worker/kernel/surfaces.h"
#include "worker/query/edges.h"

namespace mechc::worker {
namespace {

gp_Pnt Under(const gp_Ax1& out, double depth) {
  return out.Location().Translated(gp_Vec(out.Direction()) * -depth);
}

// Returns how far a wall may be from its thickness.
double SlackFor(double thickness) { return std::min(5e-4 + thickness / 1000, thickness / 10); }

// Returns the edges between the open faces and the walls.
Shapes RimOf(const Shapes& open, const Shapes& walls) {
  TopTools_IndexedMapOfShape of_walls;
  TopExp::MapShapes(Together(walls), TopAbs_EDGE, of_walls);
  Shapes rim = PartsOf(Together(open), TopAbs_EDGE);
  std::erase_if(rim, [&](const TopoDS_Shape& edge) { return !of_walls.Contains(edge); });
  return rim;
}

// Behind a concave edge the inner walls run on to a sharp corner, so the wall is thicker there. The
// same holds outside a convex edge, for walls that grow outward.
class Mitre {
 public:
  explicit Mitre(const Crease& crease)
      : edge_({crease.edge}),
        sides_{Surface(crease.one), Surface(crease.other)},
        inward_(crease.is_convex ? -1 : 1) {}

  bool Holds(const gp_Pnt& point, double thickness) const {
    constexpr double kMostThicknesses = 20;  // A notch of 6 degrees has a mitre this long.
    return edge_.IsWithin(kMostThicknesses * thickness, point) &&
           std::ranges::all_of(sides_, [&](const Surface& side) {
             const gp_Ax1 foot = side.Foot(point);
             return inward_ * gp_Vec(point, foot.Location()).Dot(foot.Direction()) <= thickness;
           });
  }

 private:
  Ruler edge_;
  std::array<Surface, 2> sides_;
  double inward_;
};

class WallCheck {
 public:
  WallCheck(const TopoDS_Shape& solid, const Shapes& walls, const Shapes& open,
            const TopoDS_Shape& hollowed, double thickness)
      : hollowed_(hollowed),
        inward_(std::copysign(1, thickness)),
        thickness_(std::abs(thickness)),
        slack_(SlackFor(thickness_)),
        to_walls_(walls),
        to_open_(open),
        to_result_({hollowed}) {
    for (const TopoDS_Shape& wall : walls) surfaces_.emplace_back(TopoDS::Face(wall));
    if (HasTangentEdge(RimOf(open, walls), solid)) opening_.emplace(TopoDS::Face(open.front()));
    for (const Crease& crease : CreasesOf(solid)) {
      if (crease.is_convex == (thickness < 0)) mitres_.emplace_back(crease);
    }
    for (const TopoDS_Shape& face : thickness < 0 ? open : Shapes())
      rims_.emplace_back(TopoDS::Face(face));
  }

  // Checks that each point of the face is on the solid's old boundary or on an inner wall. Returns
  // whether any is on an inner wall.
  bool CheckNewFace(const TopoDS_Face& face) {
    bool is_inner = false;
    for (const gp_Ax1& out : PointsOn(face)) {
      const gp_Pnt& point = out.Location();
      if (to_walls_.IsWithin(slack_, point) || to_open_.IsWithin(slack_, point)) continue;
      const auto holds = [&](const Surface& rim) { return rim.HasAtDepth(point, 0, slack_); };
      if (std::ranges::any_of(rims_, holds)) continue;
      const std::optional<gp_Pnt> sunk = SunkUnderOpening(point);
      if (!sunk && to_walls_.IsWithin(thickness_ - slack_, point)) throw Unsound("a wall is thin");
      if (!FollowsWall(sunk.value_or(point))) throw Unsound("an inner face follows no wall");
      is_inner = true;
    }
    if (is_inner) CheckNoGap(face);
    return is_inner;
  }

  // The wall must still be there, with void behind it wherever no other wall is in the way.
  void CheckWall(const TopoDS_Face& wall) const {
    for (const gp_Ax1& out : PointsWithin(wall)) {
      if (!to_result_.IsWithin(slack_, out.Location())) throw Unsound("it lost a wall");
      const gp_Pnt beyond = Under(out, inward_ * (thickness_ + 2 * slack_));
      if (to_result_.IsWithin(slack_, Under(out, inward_ * thickness_)) ||
          to_walls_.IsWithin(thickness_ + slack_, beyond)) {
        continue;
      }
      // Beside an opening that runs straight outward, the open face is a wall too.
      if (opening_ && to_open_.IsWithin(thickness_ + slack_, beyond)) continue;
      const auto holds = [&](const Mitre& mitre) {
        return mitre.Holds(beyond, thickness_ + slack_);
      };
      if (std::ranges::none_of(mitres_, holds) && Holds(hollowed_, beyond))
        throw Unsound("a wall is thick");
    }
  }

 private:
  bool FollowsWall(const gp_Pnt& point) {
    const auto wall = std::ranges::find_if(surfaces_, [&](const Surface& surface) {
      return surface.HasAtDepth(point, inward_ * thickness_, slack_);
    });
    if (wall == surfaces_.end()) return false;
    surfaces_.splice(surfaces_.begin(), surfaces_, wall);  // The next point is likely to follow it.
    return true;
  }

  // A face that is tangent to its neighbours opens straight outward from the cavity. So a point in
  // the wall under such a face is judged by the point below it, at the depth of the cavity.
  std::optional<gp_Pnt> SunkUnderOpening(const gp_Pnt& point) const {
    if (!opening_) return std::nullopt;
    const gp_Ax1 above = opening_->Foot(point);
    if (above.Location().Distance(point) > thickness_ + slack_ ||
        !to_open_.IsWithin(slack_, above.Location())) {
      return std::nullopt;
    }
    return Under(above, inward_ * thickness_);
  }

  const TopoDS_Shape& hollowed_;
  double inward_;  // This is 1 if the walls lie inside the solid, and -1 if outside.
  double thickness_;
  double slack_;
  Ruler to_walls_;
  Ruler to_open_;
  Ruler to_result_;
  std::list<Surface> surfaces_;
  std::optional<Surface> opening_;  // It is set only if the open face is tangent to its neighbours.
  std::vector<Mitre> mitres_;
  std::vector<Surface> rims_;  // Outward walls end on the open faces' surfaces, beyond those faces.
};

}  // namespace

double CheckWalls(const TopoDS_Shape& solid, const Shapes& walls, const Shapes& open,
                  const TopoDS_Shape& hollowed, double thickness) {
  WallCheck check(solid, walls, open, hollowed, thickness);
  TopTools_MapOfShape old_faces;
  for (const TopoDS_Shape& wall : walls) old_faces.Add(wall);
  double inner_area = 0;
  for (const TopoDS_Face& face : FacesOf(hollowed)) {
    if (!old_faces.Contains(face) && check.CheckNewFace(face)) inner_area += RoughArea(face);
  }
  if (inner_area == 0) throw Unsound("it is not hollow");
  for (const TopoDS_Shape& wall : walls) check.CheckWall(TopoDS::Face(wall));
  return inner_area;
}

}  // namespace mechc::worker

#include "worker/blend/tools.h"

#include <algorithm>

#include <BRepExtrema_DistShapeShape.hxx>
#include <TopTools_MapOfShape.hxx>

#include "worker/blend/corners.h"
#include "worker/io/notices.h"
#include "worker/kernel/box_tree.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/surfaces.h"

namespace mechc::worker {
namespace {

// Blades that differ by fewer radians butt together with no gap that the kernel can see.
constexpr double kButtAngle = 1e-7;

// A blade runs past the end of its edge by at most this many times its width.
constexpr double kMostOverrun = 8;

// Returns whether two blades are mirror images of each other, where they meet.
bool AreAlike(const Arm& one, const Arm& other, std::array<int, 2> shared) {
  const auto measures = [](const Arm& arm, int side) {
    const Spandrel& tip = arm.blade->tip;
    return gp_XYZ(tip.Setback(side), tip.Setback(1 - side), tip.feet[0].Distance(tip.feet[1]));
  };
  return measures(one, shared[0]).IsEqual(measures(other, shared[1]), kSameMm);
}

class ToolMaker {
 public:
  ToolMaker(const Blending& blending, const TopoDS_Shape& solids)
      : blending_(blending), solids_(solids), faces_at_(FacesAround(solids, TopAbs_VERTEX)) {
    for (const Crease& crease : blending.creases) blades_.emplace_back(crease, blending);
  }

  BlendTools Tools() && {
    for (const Junction& junction : JunctionsOf(blending_.creases)) Join(junction);
    FenceOffObstacles();
    for (const Blade& blade : blades_) Append(blade.Solids(), ToolsLike(blade));
    return std::move(tools_);
  }

 private:
  Shapes& ToolsLike(const Blade& blade) {
    return blade.crease.is_convex ? tools_.cutters : tools_.fillers;
  }

  void Join(const Junction& junction) {
    const std::vector<Arm> arms = Mapped(junction.ends, [&](const CreaseEnd& end) {
      return Arm{&blades_[end.crease], end};
    });
    const Blade& first = *arms.front().blade;
    const auto add = [&](const TopoDS_Shape& corner) {
      Append(PartsOf(corner, TopAbs_SOLID), ToolsLike(first));
    };
    const bool are_of_a_kind = std::ranges::all_of(arms, [&](const Arm& arm) {
      return arm.blade->crease.is_convex == first.crease.is_convex;
    });
    if (are_of_a_kind && arms.size() > 2) {
      if (!blending_.is_chamfer) return add(BallCorner(arms, blending_.size()));
      if (arms.size() == 3) add(FlatCorner(arms));
    } else if (are_of_a_kind && arms.size() == 2) {
      if (RunsOn(arms[0].end, arms[1].end, kButtAngle)) return;
      if (const auto shared = SharedSides(arms[0], arms[1])) {
        const bool do_part = arms[0].Across((*shared)[0]).Dot(arms[1].end.way) < 0;
        if (do_part) return add(Mitre(arms[0], arms[1], *shared));
        // At a blunt corner, each of two like blades already ends within the other.
        if (arms[0].end.way.Dot(arms[1].end.way) < kButtAngle &&
            AreAlike(arms[0], arms[1], *shared))
          return;
      }
    }
    for (const Arm& arm : arms) RunOut(arm, junction.vertex);
  }

  // Continues a blade to the other faces at its end, and stops it there.
  void RunOut(const Arm& arm, const TopoDS_Vertex& vertex) {
    Blade& blade = *arm.blade;
    const Spandrel& tip = blade.tip;
    double overrun = 0;
    for (const TopoDS_Shape& each : faces_at_.FindFromKey(vertex)) {
      const TopoDS_Face& face = TopoDS::Face(each);
      if (face.IsSame(blade.crease.one) || face.IsSame(blade.crease.other)) continue;
      const gp_Dir normal = Surface(face).Foot(arm.At(tip.apex)).Direction();
      const bool is_flat = FlatNormal(face).has_value();
      if (is_flat && normal.IsParallel(arm.end.way, kButtAngle)) continue;
      if (!std::ranges::count(blade.fences, face)) blade.fences.push_back(face);
      const double slope = normal.Dot(arm.end.way);
      if (std::abs(slope) < kButtAngle) continue;  // The edge runs out at a tangent to the face.
      for (const gp_Pnt& foot : tip.feet) {
        const double shortfall = gp_Vec(arm.At(tip.apex), arm.At(foot)).Dot(normal) / slope;
        overrun = std::max(overrun, 2 * std::max(0.0, shortfall) + tip.MostSetback());
      }
    }
    blade.Overrun(arm.end,
                  std::min({overrun, kMostOverrun * tip.MostSetback(), blade.rail.Gap() / 2}));
  }

  // A cutter goes round a boss that stands in its way, and a filler stops at a hole or a drop.
  void FenceOffObstacles() {
    TopTools_MapOfShape blended;
    for (const Crease& crease : blending_.creases) blended.Add(crease.edge);
    std::vector<Crease> others = CreasesOf(solids_);
    std::erase_if(others, [&](const Crease& crease) { return blended.Contains(crease.edge); });
    const BoxTree tree(Mapped(others, [](const Crease& other) { return LooseBounds(other.edge); }));
    for (Blade& blade : blades_) {
      Bnd_Box around = LooseBounds(blade.crease.edge);
      around.Enlarge(blade.tip.MostSetback());
      for (const size_t near : tree.Meeting(around)) FenceOff(others[near], blade);
    }
  }

  static void FenceOff(const Crease& other, Blade& blade) {
    if (other.is_convex == blade.crease.is_convex) return;
    for (const int side : {0, 1}) {
      const TopoDS_Face& face = blade.crease.Side(side);
      if (!face.IsSame(other.one) && !face.IsSame(other.other)) continue;
      const TopoDS_Face& beyond = face.IsSame(other.one) ? other.other : other.one;
      const double gap = BRepExtrema_DistShapeShape(other.edge, blade.crease.edge).Value();
      if (gap > kLevelMm && gap < blade.tip.Setback(side) - kSameMm &&
          !std::ranges::count(blade.fences, beyond)) {
        blade.fences.push_back(beyond);
      }
    }
  }

  const Blending& blending_;
  const TopoDS_Shape& solids_;
  Ancestors faces_at_;
  std::vector<Blade> blades_;
  BlendTools tools_;
};

}  // namespace

BlendTools ToolsFor(const Blending& blending, const TopoDS_Shape& solids) {
  return ToolMaker(blending, solids).Tools();
}

}  // namespace mechc::worker

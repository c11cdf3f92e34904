#include "worker/shell/offset_solid.h"

#include <algorithm>

#include <BOPAlgo_BuilderSolid.hxx>
#include <BOPAlgo_MakerVolume.hxx>
#include <BRepAdaptor_Curve.hxx>
#include <BRepBuilderAPI_Sewing.hxx>
#include <BRep_Tool.hxx>
#include <TopExp_Explorer.hxx>

#include "worker/io/notices.h"
#include "worker/kernel/order.h"
#include "worker/kernel/surfaces.h"
#include "worker/kernel/transforms.h"
#include "worker/query/edges.h"
#include "worker/shell/offset_face.h"

namespace mechc::worker {
namespace {

// Moved faces that are this near each other meet.
constexpr double kJoinMm = 10 * kSameMm;

class Offsetter {
 public:
  Offsetter(const TopoDS_Shape& solid, const Shapes& open, double thickness)
      : solid_(solid),
        open_(open),
        thickness_(thickness),
        walls_(FacesBut(solid, open)),
        to_walls_(walls_) {}

  TopoDS_Shape Run() const {
    const Shapes faces = MovedFaces();
    // The kernel is slow and unsure between tangent faces, and looks for no crossings within one
    // shell. But a smooth skin can cross itself, where the solid is thin.
    const auto in_skins = [&] { return CellsWanted(Skins(faces)); };
    const std::optional<TopoDS_Shape> cells = UnlessUnsound(in_skins);
    return cells ? *cells : CellsWanted(faces);
  }

 private:
  static Shapes FacesBut(const TopoDS_Shape& solid, const Shapes& others) {
    Shapes faces = PartsOf(solid, TopAbs_FACE);
    std::erase_if(faces,
                  [&](const TopoDS_Shape& face) { return std::ranges::count(others, face) > 0; });
    return faces;
  }

  // Returns how far a moved face must reach past a crease, to meet the face beyond it.
  double MarginAt(const Crease& crease) const {
    constexpr double kMostThicknesses = 20;
    const BRepAdaptor_Curve curve(crease.edge);
    const bool is_rim =
        std::ranges::count(open_, crease.one) != std::ranges::count(open_, crease.other);
    double reach = 0;
    for (const double share : {0.1, 0.3, 0.5, 0.7, 0.9}) {
      const double at = std::lerp(curve.FirstParameter(), curve.LastParameter(), share);
      const double turn = NormalBeside(crease.edge, crease.one, at)
                              .Angle(NormalBeside(crease.edge, crease.other, at));
      if (is_rim) reach = std::max(reach, 1 / std::sin(turn));
      if (crease.is_convex == (thickness_ < 0)) reach = std::max(reach, std::tan(turn / 2) + 1);
    }
    return std::abs(thickness_) * std::min(1.37 * reach, kMostThicknesses);
  }

  Shapes MovedFaces() const {
    Shapes kept = walls_;
    std::erase_if(
        kept, [&](const TopoDS_Shape& wall) { return VanishesAt(TopoDS::Face(wall), thickness_); });
    TopTools_MapOfShape smooth;
    const Ancestors around = FacesAround(Together(kept), TopAbs_EDGE);
    for (int i = 1; i <= around.Size(); ++i) {
      if (around(i).Size() == 2) smooth.Add(around.FindKey(i));
    }
    // One margin serves all, so that faces which join smoothly end together.
    double margin = 1.37 * std::abs(thickness_);
    for (const Crease& crease : CreasesOf(solid_)) {
      smooth.Remove(crease.edge);
      margin = std::max(margin, MarginAt(crease));
    }
    Shapes faces;
    for (const TopoDS_Shape& wall : kept)
      Append(OffsetFace(TopoDS::Face(wall), thickness_, margin, smooth), faces);
    if (thickness_ > 0) {
      Append(PartsOf(MovedCopy(Together(open_), {}), TopAbs_FACE), faces);
    } else {
      for (const TopoDS_Shape& face : open_)
        Append(OffsetFace(TopoDS::Face(face), 0, 2 * margin, {}), faces);
    }
    return faces;
  }

  // Joins the faces that run on smoothly from each other.
  static Shapes Skins(const Shapes& faces) {
    BRepBuilderAPI_Sewing sewing(kJoinMm);
    for (const TopoDS_Shape& face : faces) sewing.Add(MovedCopy(face, {}));
    sewing.Perform();
    const TopoDS_Shape& sewn = sewing.SewedShape();
    Shapes skins = PartsOf(sewn, TopAbs_SHELL);
    for (TopExp_Explorer lone(sewn, TopAbs_FACE, TopAbs_SHELL); lone.More(); lone.Next())
      skins.push_back(lone.Current());
    return skins;
  }

  // A cell is clear if all of it lies at least a wall's thickness from every wall. The cavity is
  // the clear cells within the solid. Outer walls enclose all but the clear cells outside it.
  bool IsWanted(const TopoDS_Shape& cell) const {
    const double nudge = std::min(2e-3, std::abs(thickness_) / 10);
    const auto is_near = [&](const gp_Pnt& point) {
      return to_walls_.IsWithin(std::abs(thickness_) - nudge * 0.9, point);
    };
    const bool is_outward = thickness_ < 0;
    for (const TopoDS_Shape& vertex : PartsOf(cell, TopAbs_VERTEX)) {
      if (is_near(BRep_Tool::Pnt(TopoDS::Vertex(vertex)))) return is_outward;
    }
    gp_Pnt within;
    for (const TopoDS_Face& face : FacesOf(cell)) {
      for (const gp_Ax1& out : PointsWithin(face)) {
        within = out.Location().Translated(gp_Vec(out.Direction()) * -nudge);
        if (is_near(within)) return is_outward;
      }
    }
    return Holds(solid_, within);
  }

  TopoDS_Shape CellsWanted(const Shapes& faces) const {
    BOPAlgo_MakerVolume cells;
    cells.SetArguments(Listed(faces));
    cells.SetIntersect(faces.size() > 1);
    cells.SetFuzzyValue(kJoinMm / 2);
    cells.SetAvoidInternalShapes(true);
    cells.SetNonDestructive(true);
    cells.Perform();
    if (cells.HasErrors()) throw Unsound("it cannot trim the offset faces");
    // A face between two wanted cells comes twice, and goes.
    TopTools_IndexedMapOfShape skin;
    for (const TopoDS_Shape& cell : PartsOf(cells.Shape(), TopAbs_SOLID)) {
      if (!IsWanted(cell)) continue;
      for (const TopoDS_Face& face : FacesOf(cell)) {
        if (!skin.RemoveKey(face)) skin.Add(face);
      }
    }
    if (skin.IsEmpty()) throw Unsound("it leaves no cavity");
    BOPAlgo_BuilderSolid solids;
    solids.SetShapes(Listed({skin.cbegin(), skin.cend()}));
    solids.Perform();
    if (solids.HasErrors() || solids.Areas().IsEmpty()) throw Unsound("its cavity is not closed");
    return InOrder(Together({solids.Areas().cbegin(), solids.Areas().cend()}));
  }

  const TopoDS_Shape& solid_;
  const Shapes& open_;
  double thickness_;
  Shapes walls_;
  Ruler to_walls_;
};

}  // namespace

TopoDS_Shape OffsetSolid(const TopoDS_Shape& solid, const Shapes& open, double thickness) {
  return Offsetter(solid, open, thickness).Run();
}

}  // namespace mechc::worker

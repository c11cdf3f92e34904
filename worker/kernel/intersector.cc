#include "worker/kernel/intersector.h"

#include <algorithm>
#include <map>

#include <BOPDS_DS.hxx>
#include <BOPDS_Iterator.hxx>
#include <BOPDS_Tools.hxx>
#include <BRepAdaptor_Curve.hxx>
#include <BRepAdaptor_Surface.hxx>
#include <BRep_Tool.hxx>
#include <gp_Circ.hxx>
#include <gp_Cylinder.hxx>

#include "worker/io/notices.h"
#include "worker/kernel/box_tree.h"
#include "worker/kernel/second_core.h"
#include "worker/kernel/tiles.h"

namespace mechc::worker {
namespace {

// Returns 1 for a line or a plane, 2 for a conic or a quadric, and 3 for anything else.
int DegreeOf(const TopoDS_Shape& shape) {
  if (shape.ShapeType() == TopAbs_FACE) {
    const GeomAbs_SurfaceType type =
        BRepAdaptor_Surface(TopoDS::Face(shape), /*R=*/false).GetType();
    if (type == GeomAbs_Plane) return 1;
    return type <= GeomAbs_Sphere ? 2 : 3;
  }
  if (BRep_Tool::Degenerated(TopoDS::Edge(shape))) return 0;
  const GeomAbs_CurveType type = BRepAdaptor_Curve(TopoDS::Edge(shape)).GetType();
  if (type == GeomAbs_Line) return 1;
  return type <= GeomAbs_Parabola ? 2 : 3;
}

// Returns the cylinder that a face lies on, or that a circular edge would sweep along its axis.
std::optional<gp_Cylinder> CylinderOf(const TopoDS_Shape& shape) {
  if (shape.ShapeType() == TopAbs_FACE) {
    const BRepAdaptor_Surface surface(TopoDS::Face(shape), /*R=*/false);
    return surface.GetType() == GeomAbs_Cylinder ? std::optional(surface.Cylinder()) : std::nullopt;
  }
  const BRepAdaptor_Curve curve(TopoDS::Edge(shape));
  if (curve.GetType() != GeomAbs_Circle) return std::nullopt;
  return gp_Cylinder(curve.Circle().Position(), curve.Circle().Radius());
}

// Returns how far apart two shapes on parallel cylinders are at least, or nothing for any others.
std::optional<double> GapBetweenParallel(const TopoDS_Shape& first, const TopoDS_Shape& second) {
  const std::optional<gp_Cylinder> one = CylinderOf(first);
  const std::optional<gp_Cylinder> other = CylinderOf(second);
  if (!one || !other || !one->Axis().IsParallel(other->Axis(), Precision::Angular()))
    return std::nullopt;
  const double apart = gp_Lin(one->Axis()).Distance(other->Location());
  return std::max(apart - one->Radius() - other->Radius(),
                  std::abs(one->Radius() - other->Radius()) - apart);
}

class NearPairs : public BOPDS_Iterator {
 public:
  explicit NearPairs(const TopTools_IndexedMapOfShape& patches) : patches_(patches) {}

 private:
  struct Tiling {
    std::vector<Bnd_Box> tiles;
    BoxTree tree{tiles};
  };

  void Intersect(const Handle(IntTools_Context) & context, bool uses_obb, double fuzz) override {
    BOPDS_Iterator::Intersect(context, uses_obb, fuzz);
    for (const TopAbs_ShapeEnum type : {TopAbs_EDGE, TopAbs_FACE}) {
      BOPDS_VectorOfPair& pairs = myLists(BOPDS_Tools::TypeToInteger(type, TopAbs_FACE));
      BOPDS_VectorOfPair near;
      for (const BOPDS_Pair& pair : pairs) {
        int one = 0;
        int other = 0;
        pair.Indices(one, other);
        if (patches_.Contains(myDS->Shape(one)) || patches_.Contains(myDS->Shape(other))) continue;
        if (IsQuick(one, other) || MayMeet(one, other, fuzz)) near.Append(pair);
      }
      pairs = near;
    }
  }

  // The kernel has a closed form for such a pair, or ignores it.
  bool IsQuick(int one, int other) const {
    return DegreeOf(myDS->Shape(one)) * DegreeOf(myDS->Shape(other)) <= 2;
  }

  double MarginOf(int index, double fuzz) const {
    constexpr double kSlackMm = 1e-2;  // The kernel widens tolerances as it goes.
    return kSlackMm + fuzz + BRep_Tool::MaxTolerance(myDS->Shape(index), TopAbs_VERTEX);
  }

  bool MayMeet(int one, int other, double fuzz) {
    const std::optional<double> gap = GapBetweenParallel(myDS->Shape(one), myDS->Shape(other));
    if (gap && *gap > MarginOf(one, fuzz) + MarginOf(other, fuzz)) return false;
    const BoxTree& tree = TilingOf(other, fuzz).tree;
    return std::ranges::any_of(TilingOf(one, fuzz).tiles,
                               [&](const Bnd_Box& tile) { return !tree.Meeting(tile).empty(); });
  }

  const Tiling& TilingOf(int index, double fuzz) {
    if (const auto known = tilings_.find(index); known != tilings_.end()) return known->second;
    return tilings_.emplace(index, Tiling{TilesOf(myDS->Shape(index), MarginOf(index, fuzz))})
        .first->second;
  }

  const TopTools_IndexedMapOfShape& patches_;
  std::map<int, Tiling> tilings_;
};

}  // namespace

Intersector::Intersector(const Shapes& shapes, double fuzz, const Shapes& patches) {
  for (const TopoDS_Shape& patch : patches) patches_.Add(patch);
  if (!patches.empty()) SetGlue(BOPAlgo_GlueShift);
  SetArguments(Listed(shapes));
  SetFuzzyValue(fuzz);
  SetNonDestructive(true);
  const SecondCore second_core(Together(shapes));
  SetRunParallel(SecondCore::IsInUse());
  Perform();
  if (HasErrors()) throw Unsound("it cannot intersect the solids");
}

void Intersector::Init(const Message_ProgressRange& progress) {
  BOPAlgo_PaveFiller::Init(progress);
  if (HasErrors()) return;
  delete std::exchange(myIterator, new NearPairs(patches_));  // The base class owns it.
  myIterator->SetDS(myDS);
  myIterator->Prepare(myContext, myUseOBB, myFuzzyValue);
}

}  // namespace mechc::worker

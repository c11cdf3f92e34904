#include "worker/blend/rings.h"

#include <algorithm>

#include <BRepAdaptor_Curve.hxx>
#include <BRepAdaptor_Curve2d.hxx>
#include <BRepAdaptor_Surface.hxx>
#include <BRepExtrema_DistShapeShape.hxx>
#include <BRepLib.hxx>
#include <BRep_Builder.hxx>
#include <BRep_Tool.hxx>
#include <ElCLib.hxx>
#include <Geom2d_Line.hxx>
#include <ShapeAnalysis_Edge.hxx>
#include <ShapeAnalysis_Surface.hxx>
#include <TopTools_DataMapOfShapeListOfShape.hxx>
#include <TopTools_DataMapOfShapeShape.hxx>
#include <TopoDS_Iterator.hxx>
#include <gp_Lin.hxx>

#include "worker/blend/blade.h"
#include "worker/checks/blend.h"
#include "worker/checks/crossings.h"
#include "worker/io/notices.h"
#include "worker/kernel/box_tree.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/skins.h"

namespace mechc::worker {
namespace {

template <typename Value>
using ByShape = NCollection_IndexedDataMap<TopoDS_Shape, Value, TopTools_ShapeMapHasher>;

bool IsRing(const Crease& crease) {
  const auto is_plain = [](const TopoDS_Face& side) {
    return BRepAdaptor_Surface(side, /*R=*/false).GetType() <= GeomAbs_Cone;
  };
  return BRep_Tool::IsClosed(crease.edge) && is_plain(crease.one) && is_plain(crease.other);
}

// Returns how far a blend reaches over a face from each of its rings there.
ByShape<ByShape<double>> SetbacksByFace(const Blending& rings) {
  ByShape<ByShape<double>> faces;
  for (const Crease& crease : rings.creases) {
    const std::optional<Blade> blade = UnlessUnsound([&] { return Blade(crease, rings); });
    for (const int side : {0, 1}) {
      faces(faces.Add(crease.Side(side), {}))
          .Add(crease.edge, blade ? blade->tip.Setback(side) : Precision::Infinite());
    }
  }
  return faces;
}

// Adds the face's rings whose strips would touch another edge, or the strip of another ring.
void AddCrowded(const TopoDS_Face& face, const ByShape<double>& setbacks, Shapes& crowded) {
  Shapes edges = PartsOf(face, TopAbs_EDGE);
  std::erase_if(edges, [&](const TopoDS_Shape& edge) {
    return BRep_Tool::IsClosed(TopoDS::Edge(edge), face);
  });
  const auto reach = [&](const TopoDS_Shape& edge) {
    return kLevelMm + (setbacks.Contains(edge) ? setbacks.FindFromKey(edge) : 0);
  };
  const std::vector<Bnd_Box> boxes = Mapped(edges, [&](const TopoDS_Shape& edge) {
    Bnd_Box box = LooseBounds(edge);
    box.Enlarge(reach(edge));
    return box;
  });
  const BoxTree tree(boxes);
  for (size_t i = 0; i < edges.size(); ++i) {
    const auto is_in_the_way = [&](size_t other) {
      return other != i && BRepExtrema_DistShapeShape(edges[i], edges[other]).Value() <
                               reach(edges[i]) + reach(edges[other]);
    };
    if (setbacks.Contains(edges[i]) && std::ranges::any_of(tree.Meeting(boxes[i]), is_in_the_way))
      crowded.push_back(edges[i]);
  }
}

bool HasVertexAt(const TopoDS_Shape& shape, const gp_Pnt& point) {
  return std::ranges::any_of(PartsOf(shape, TopAbs_VERTEX), [&](const TopoDS_Shape& vertex) {
    return BRep_Tool::Pnt(TopoDS::Vertex(vertex)).IsEqual(point, kSameMm);
  });
}

// Returns the face of a ring's blade that is the blend's own, looking out of the material.
TopoDS_Shape BandOf(const Blade& blade) {
  for (const TopoDS_Shape& face : PartsOf(Together(blade.Solids()), TopAbs_FACE)) {
    if (!HasVertexAt(face, blade.tip.apex)) return blade.crease.is_convex ? face.Reversed() : face;
  }
  throw Unsound("it has no room");
}

// Returns the band's circle on one side, which runs as the ring does, and lays it on that face.
TopoDS_Edge FootOf(const TopoDS_Shape& band, const Blade& blade, int side) {
  const Shapes edges = PartsOf(band, TopAbs_EDGE);
  const auto found = std::ranges::find_if(edges, [&](const TopoDS_Shape& edge) {
    return HasVertexAt(edge, blade.tip.feet[side]) && !HasVertexAt(edge, blade.tip.feet[1 - side]);
  });
  if (found == edges.end() || BRep_Tool::Degenerated(TopoDS::Edge(*found)))
    throw Unsound("it has no room");
  const TopoDS_Edge foot = TopoDS::Edge(found->Oriented(TopAbs_FORWARD));
  const TopoDS_Face& face = blade.crease.Side(side);
  if (BRepAdaptor_Surface(face, /*R=*/false).GetType() == GeomAbs_Plane) {
    BRepLib::BuildPCurveForEdgeOnPlane(foot, face);
    return foot;
  }
  gp_Pnt2d start;
  gp_Pnt2d end;
  ShapeAnalysis_Edge().BoundUV(blade.crease.edge, face, start, end);
  const gp_Dir2d way(end.X() - start.X(), 0);
  start.SetY(
      ShapeAnalysis_Surface(BRep_Tool::Surface(face)).ValueOfUV(blade.tip.feet[side], kSameMm).Y());
  BRep_Builder().UpdateEdge(foot, new Geom2d_Line(start, way), face, Precision::Confusion());
  return foot;
}

// Returns a copy of a straight seam that ends at the vertices that take the place of its own.
TopoDS_Edge Shortened(const TopoDS_Edge& seam, const TopTools_DataMapOfShapeShape& successors) {
  TopoDS_Edge shorter = TopoDS::Edge(seam.EmptyCopied());
  std::array<double, 2> range{};
  for (TopoDS_Iterator end(seam); end.More(); end.Next()) {
    const TopAbs_Orientation which = end.Value().Orientation();
    const TopoDS_Shape& vertex =
        successors.IsBound(end.Value()) ? successors(end.Value()) : end.Value();
    BRep_Builder().Add(shorter, vertex.Oriented(which));
    range[which == TopAbs_FORWARD ? 0 : 1] =
        ElCLib::Parameter(BRepAdaptor_Curve(seam).Line(), BRep_Tool::Pnt(TopoDS::Vertex(vertex)));
  }
  BRep_Builder().Range(shorter, range[0], range[1]);
  return shorter;
}

// The successors are of forward edges, and of their vertices.
TopoDS_Face Redrawn(const TopoDS_Face& face, TopTools_DataMapOfShapeShape& successors) {
  TopoDS_Face redrawn = TopoDS::Face(face.EmptyCopied());
  for (TopoDS_Iterator wire(face); wire.More(); wire.Next()) {
    TopoDS_Shape loop = wire.Value().EmptyCopied();
    for (TopoDS_Iterator each(wire.Value()); each.More(); each.Next()) {
      const TopoDS_Edge edge = TopoDS::Edge(each.Value().Oriented(TopAbs_FORWARD));
      if (!successors.IsBound(edge))
        successors.Bind(edge, BRep_Tool::IsClosed(edge, face) ? Shortened(edge, successors) : edge);
      BRep_Builder().Add(loop, successors(edge).Composed(each.Value().Orientation()));
    }
    loop.Closed(true);
    BRep_Builder().Add(redrawn, loop);
  }
  return redrawn;
}

}  // namespace

std::vector<Crease> RingsWithRoom(const Blending& blending) {
  Blending rings = blending;
  std::erase_if(rings.creases, std::not_fn(IsRing));
  const ByShape<ByShape<double>> setbacks = SetbacksByFace(rings);
  Shapes crowded;
  for (int i = 1; i <= setbacks.Size(); ++i)
    AddCrowded(TopoDS::Face(setbacks.FindKey(i)), setbacks(i), crowded);
  return rings.Without(crowded).creases;
}

Body WithRingsBlended(const Body& solid, const Blending& blending, const part::Step& maker) {
  Shapes faces;
  ByShape<TopTools_DataMapOfShapeShape> successors;
  for (const Crease& crease : blending.creases) {
    const Blade blade(crease, blending);
    const TopoDS_Shape& band = faces.emplace_back(BandOf(blade));
    for (const int side : {0, 1}) {
      const TopoDS_Edge foot = FootOf(band, blade, side);
      TopTools_DataMapOfShapeShape& in_face = successors(successors.Add(crease.Side(side), {}));
      in_face.Bind(crease.edge, foot.Oriented(crease.edge.Orientation()));
      in_face.Bind(TopExp::FirstVertex(crease.edge), TopExp::FirstVertex(foot));
    }
  }
  TopTools_DataMapOfShapeListOfShape heirs;
  for (const TopoDS_Face& face : FacesOf(solid.shape())) {
    faces.push_back(successors.Contains(face) ? Redrawn(face, successors.ChangeFromKey(face))
                                              : face);
    heirs.Bind(face, Listed({faces.back()}));
  }
  Body blended = solid.Becoming(
      SolidWithin(faces), [&](const TopoDS_Shape& face) -> auto& { return heirs(face); }, maker);
  CheckBlend({solid, blended, blending, maker, Fit::kExact});
  CheckNewFacesCrossNone(blended, maker);
  return blended;
}

}  // namespace mechc::worker

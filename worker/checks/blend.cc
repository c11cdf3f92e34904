#include "worker/checks/blend.h"

#include <algorithm>

#include <BRepExtrema_DistShapeShape.hxx>
#include <BRep_Tool.hxx>
#include <TopTools_MapOfShape.hxx>

#include "worker/blend/wedge.h"
#include "worker/checks/blend_faces.h"
#include "worker/checks/blend_volume.h"
#include "worker/checks/true_blend.h"
#include "worker/io/notices.h"
#include "worker/kernel/box_tree.h"
#include "worker/kernel/extent.h"

namespace mechc::worker {
namespace {

constexpr double kTouchMm = 10 * kSameMm;

// Says whether anything of a face is left on a body. A vertex settles that for most faces.
class Remains {
 public:
  explicit Remains(const Body& body)
      : to_edges_(PartsOf(body.shape(), TopAbs_EDGE)), to_faces_({body.shape()}) {}

  bool Of(const TopoDS_Face& face) const {
    const auto is_kept = [&](const TopoDS_Shape& vertex) {
      return to_edges_.IsWithin(kTouchMm, BRep_Tool::Pnt(TopoDS::Vertex(vertex)));
    };
    const auto is_on = [&](const gp_Ax1& out) {
      return to_faces_.IsWithin(kTouchMm, out.Location());
    };
    return std::ranges::any_of(PartsOf(face, TopAbs_VERTEX), is_kept) ||
           std::ranges::any_of(PointsOn(face), is_on);
  }

 private:
  Ruler to_edges_;
  Ruler to_faces_;
};

TopTools_IndexedMapOfShape CornersOf(const TopoDS_Shape& shape) {
  TopTools_IndexedMapOfShape corners;
  TopExp::MapShapes(shape, TopAbs_VERTEX, corners);
  return corners;
}

bool HasAnyOf(const TopTools_IndexedMapOfShape& corners, const TopoDS_Shape& face) {
  return std::ranges::any_of(PartsOf(face, TopAbs_VERTEX),
                             [&](const TopoDS_Shape& corner) { return corners.Contains(corner); });
}

std::vector<TopoDS_Face> FacesBeside(const Blending& blending) {
  Shapes sides;
  for (const Crease& crease : blending.creases) Append({crease.one, crease.other}, sides);
  return FacesOf(Together(sides));
}

}  // namespace

void CheckEdgesGone(const BlendResult& result) {
  const Ruler to_edges(PartsOf(result.after.shape(), TopAbs_EDGE));
  for (const Crease& crease : result.blending.creases) {
    // Where its faces are tangent, a blend has no width, and so the edge stays.
    const auto stays = [&](double share) {
      return to_edges.IsWithin(kSameMm, Wedge(crease, share).apex);
    };
    if (stays(0.25) && stays(0.5) && stays(0.75)) throw Unsound("it left an edge sharp");
  }
}

void CheckNoFaceLost(const BlendResult& result) {
  const TopTools_IndexedMapOfShape ends = CornersOf(Together(result.blending.edges()));
  const Remains remains(result.after);
  for (const TopoDS_Face& face : FacesOf(result.before.shape())) {
    if (!HasAnyOf(ends, face) && !remains.Of(face)) throw Unsound("it lost a face");
  }
}

void CheckSidesTouched(const BlendResult& result, const Shapes& blend_faces) {
  const Remains remains(result.after);
  const BoxTree tree(Mapped(blend_faces, LooseBounds));
  for (const TopoDS_Face& side : FacesBeside(result.blending)) {
    const auto touches = [&](size_t near) {
      return BRepExtrema_DistShapeShape(side, blend_faces[near]).Value() < kTouchMm;
    };
    if (!remains.Of(side) && std::ranges::none_of(tree.Meeting(LooseBounds(side)), touches))
      throw Unsound("it is wider than a face");
  }
}

void CheckNoBreakthrough(const BlendResult& result, const Shapes& blend_faces) {
  const std::vector<TopoDS_Face> faces = FacesOf(result.before.shape());
  const BoxTree old_faces(Mapped(faces, LooseBounds));
  const BoxTree new_faces(Mapped(blend_faces, LooseBounds));
  NCollection_DataMap<TopoDS_Shape, TopTools_IndexedMapOfShape, TopTools_ShapeMapHasher> corners;
  for (const TopoDS_Face& side : FacesBeside(result.blending)) corners.Bind(side, CornersOf(side));

  for (const Crease& crease : result.blending.creases) {
    const TrueBlend blend(crease, result.blending.is_chamfer, result.blending.sizes);
    Shapes strangers;
    for (const size_t near : old_faces.Meeting(blend.Bounds())) {
      if (!HasAnyOf(corners(crease.one), faces[near]) &&
          !HasAnyOf(corners(crease.other), faces[near]))
        strangers.push_back(faces[near]);
    }
    if (strangers.empty()) continue;
    const Ruler to_strangers(strangers);
    const auto breaks_through = [&](const gp_Ax1& out) {
      return to_strangers.IsWithin(kTouchMm, out.Location()) && blend.Holds(out, kTouchMm);
    };
    for (const size_t near : new_faces.Meeting(blend.Bounds())) {
      if (std::ranges::any_of(PointsAlongEdges(TopoDS::Face(blend_faces[near])), breaks_through))
        throw Unsound("it breaks through a wall");
    }
  }
}

void CheckBlend(const BlendResult& result) {
  if (result.after.shape().NbChildren() != result.before.shape().NbChildren())
    throw Unsound("it lost or split a solid");
  CheckEdgesGone(result);
  CheckNoFaceLost(result);
  const BlendFaces found = CheckBlendFaces(result);
  if (result.fit == Fit::kConstructed) {
    CheckSidesTouched(result, found.faces);
    CheckNoBreakthrough(result, found.faces);
  }
  CheckBlendVolume(result, found);
}

}  // namespace mechc::worker

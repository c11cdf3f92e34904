#include "worker/step/loops.h"

#include <algorithm>
#include <ranges>

#include <BRep_Tool.hxx>
#include <Geom2d_Curve.hxx>
#include <NCollection_DataMap.hxx>
#include <TopExp.hxx>
#include <TopTools_ShapeMapHasher.hxx>
#include <TopoDS.hxx>
#include <TopoDS_Iterator.hxx>
#include <TopoDS_Vertex.hxx>

#include "worker/io/notices.h"

namespace mechc::worker {
namespace {

TopoDS_Vertex StartOf(const TopoDS_Edge& edge) { return TopExp::FirstVertex(edge, true); }
TopoDS_Vertex EndOf(const TopoDS_Edge& edge) { return TopExp::LastVertex(edge, true); }

// Returns where the edge starts or ends in the face's parameters.
gp_Pnt2d UvAt(const TopoDS_Edge& edge, bool is_start, const TopoDS_Face& face) {
  double first = 0;
  double last = 0;
  const Handle(Geom2d_Curve) pcurve = BRep_Tool::CurveOnSurface(edge, face, first, last);
  if (pcurve.IsNull()) throw Unsound("it left an edge off its face");
  return pcurve->Value(is_start == (edge.Orientation() == TopAbs_FORWARD) ? first : last);
}

// This is Hierholzer's walk. Where a seam brings several edges to one vertex, it goes on along the
// one that starts nearest in the face's parameters.
EdgeLoop EndToEnd(const EdgeLoop& edges, const TopoDS_Face& face) {
  NCollection_DataMap<TopoDS_Shape, EdgeLoop, TopTools_ShapeMapHasher> leaving(
      static_cast<int>(edges.size()));
  for (const TopoDS_Edge& edge : edges | std::views::drop(1)) {
    const TopoDS_Vertex start = StartOf(edge);
    EdgeLoop* known = leaving.ChangeSeek(start);
    (known != nullptr ? known : leaving.Bound(start, {}))->push_back(edge);
  }
  EdgeLoop loop;
  for (EdgeLoop path{edges.front()}; !path.empty();) {
    EdgeLoop* choices = leaving.ChangeSeek(EndOf(path.back()));
    if (choices == nullptr || choices->empty()) {
      loop.push_back(path.back());
      path.pop_back();
      continue;
    }
    auto next = choices->begin();
    if (choices->size() > 1) {
      const gp_Pnt2d end = UvAt(path.back(), /*is_start=*/false, face);
      next = std::ranges::min_element(*choices, {}, [&](const TopoDS_Edge& edge) {
        return UvAt(edge, /*is_start=*/true, face).SquareDistance(end);
      });
    }
    path.push_back(*next);
    choices->erase(next);
  }
  std::ranges::reverse(loop);
  return loop;
}

bool IsJoinedUp(const EdgeLoop& loop) {
  for (size_t i = 0; i < loop.size(); ++i) {
    if (!EndOf(loop[i]).IsSame(StartOf(loop[(i + 1) % loop.size()]))) return false;
  }
  return true;
}

}  // namespace

std::vector<EdgeLoop> LoopsOf(const TopoDS_Face& face) {
  const TopoDS_Face forward = TopoDS::Face(face.Oriented(TopAbs_FORWARD));
  std::vector<EdgeLoop> loops;
  for (TopoDS_Iterator wire(forward); wire.More(); wire.Next()) {
    if (wire.Value().ShapeType() != TopAbs_WIRE) continue;
    EdgeLoop edges;
    for (TopoDS_Iterator edge(wire.Value()); edge.More(); edge.Next()) {
      if (edge.Value().Orientation() <= TopAbs_REVERSED)
        edges.push_back(TopoDS::Edge(edge.Value()));
    }
    EdgeLoop loop = edges.size() > 2 ? EndToEnd(edges, forward) : edges;
    if (loop.size() != edges.size() || !IsJoinedUp(loop)) throw Unsound("it left a face open");
    std::erase_if(loop, BRep_Tool::Degenerated);
    if (!loop.empty()) loops.push_back(std::move(loop));
  }
  return loops;
}

bool EnclosesNothing(const EdgeLoop& loop) {
  std::vector<const TopoDS_Edge*> unmatched;
  for (const TopoDS_Edge& edge : loop) {
    if (!unmatched.empty() && unmatched.back()->IsSame(edge)) {
      unmatched.pop_back();
    } else {
      unmatched.push_back(&edge);
    }
  }
  return unmatched.empty();
}

}  // namespace mechc::worker

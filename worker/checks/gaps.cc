#include "worker/checks/gaps.h"

#include <algorithm>

#include <BRepAdaptor_Curve.hxx>
#include <BRep_Tool.hxx>
#include <ShapeAnalysis_Curve.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS_Vertex.hxx>

#include "worker/io/notices.h"

namespace mechc::worker {
namespace {

double GapAlong(const TopoDS_Edge& edge, const TopoDS_Face& face) {
  constexpr int kSpans = 12;
  const BRepAdaptor_Curve boundary(edge, face);
  const double first = boundary.FirstParameter();
  const double last = boundary.LastParameter();
  double gap = std::max(BRep_Tool::Pnt(TopExp::FirstVertex(edge)).Distance(boundary.Value(first)),
                        BRep_Tool::Pnt(TopExp::LastVertex(edge)).Distance(boundary.Value(last)));
  if (BRep_Tool::Degenerated(edge) || BRep_Tool::Tolerance(edge) <= kSameMm) return gap;
  const BRepAdaptor_Curve curve(edge);
  for (int i = 0; i <= kSpans; ++i) {
    double place = std::lerp(first, last, 1.0 * i / kSpans);
    const gp_Pnt point = boundary.Value(place);
    const double apart = point.Distance(curve.Value(place));
    if (apart <= gap) continue;
    // The two curves may be the same but parameterized differently, so the point is projected.
    gp_Pnt foot;
    const double least =
        ShapeAnalysis_Curve().NextProject(place, curve, point, kSameMm, foot, place);
    gap = std::max(gap, std::min(apart, least));
  }
  return gap;
}

}  // namespace

void CheckNoGap(const TopoDS_Face& face, double most) {
  for (TopExp_Explorer edges(face, TopAbs_EDGE); edges.More(); edges.Next()) {
    if (GapAlong(TopoDS::Edge(edges.Current()), face) > most)
      throw Unsound("two of its faces do not meet");
  }
}

}  // namespace mechc::worker

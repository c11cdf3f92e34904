#include "worker/checks/pinches.h"

#include <BRepAdaptor_Curve.hxx>
#include <BRep_Tool.hxx>
#include <fmt/format.h>

#include "worker/io/notices.h"

namespace mechc::worker {

void RejectPinches(const Body& body) {
  for (const TopoDS_Shape& solid : PartsOf(body.shape(), TopAbs_SOLID)) {
    Ancestors uses;
    TopExp::MapShapesAndAncestors(solid, TopAbs_EDGE, TopAbs_FACE, uses);
    for (int i = 1; i <= uses.Extent(); ++i) {
      const TopoDS_Edge& edge = TopoDS::Edge(uses.FindKey(i));
      if (uses(i).Size() <= 2 || BRep_Tool::Degenerated(edge)) continue;
      const auto makers = MakersOf({uses(i).cbegin(), uses(i).cend()}, body);
      const BRepAdaptor_Curve curve(edge);
      throw Rejected(
          makers.back()->path, Reason::kInvalidSolid,
          fmt::format("leaves material of no thickness along an edge through {}{}; move it, or "
                      "change a size or a depth a little",
                      InWords(curve.Value((curve.FirstParameter() + curve.LastParameter()) / 2)),
                      makers.size() > 1 ? ", where it touches " + makers.front()->path : ""));
    }
  }
}

}  // namespace mechc::worker

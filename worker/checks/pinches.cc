#include "worker/checks/pinches.h"

#include <BRepAdaptor_Curve.hxx>
#include <BRep_Tool.hxx>
#include <TopExp_Explorer.hxx>
#include <fmt/format.h>

#include "worker/io/notices.h"

namespace mechc::worker {
namespace {

// Returns the first edge of the solid that its faces use more than twice.
std::optional<TopoDS_Edge> PinchIn(const TopoDS_Shape& solid) {
  TopTools_IndexedMapOfShape edges;
  std::vector<int> uses;
  for (TopExp_Explorer each(solid, TopAbs_EDGE); each.More(); each.Next()) {
    const int number = edges.Add(each.Current());
    uses.resize(edges.Size() + 1);
    ++uses[number];
  }
  for (int number = 1; number <= edges.Size(); ++number) {
    const TopoDS_Edge& edge = TopoDS::Edge(edges(number));
    if (uses[number] > 2 && !BRep_Tool::Degenerated(edge)) return edge;
  }
  return std::nullopt;
}

}  // namespace

void RejectPinches(const Body& body) {
  for (const TopoDS_Shape& solid : PartsOf(body.shape(), TopAbs_SOLID)) {
    if (const std::optional<TopoDS_Edge> edge = PinchIn(solid)) {
      const TopTools_ListOfShape faces = FacesAround(solid, TopAbs_EDGE).FindFromKey(*edge);
      const auto makers = MakersOf({faces.cbegin(), faces.cend()}, body);
      const BRepAdaptor_Curve curve(*edge);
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

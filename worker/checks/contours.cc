#include "worker/checks/contours.h"

#include <BRepAdaptor_Curve.hxx>
#include <BRep_Tool.hxx>
#include <TopoDS_Vertex.hxx>
#include <fmt/format.h>

#include "worker/query/edges.h"

namespace mechc::worker {
namespace {

gp_Vec TangentAt(const TopoDS_Vertex& vertex, const TopoDS_Shape& edge) {
  return BRepAdaptor_Curve(TopoDS::Edge(edge))
      .DN(BRep_Tool::Parameter(vertex, TopoDS::Edge(edge)), 1);
}

// Returns a corner at which a contour leaves the selected edges and those tangent to them.
std::optional<gp_Pnt> OverrunCorner(const Shapes& contours, const Shapes& selected) {
  Ancestors edges_at;
  TopExp::MapShapesAndUniqueAncestors(Together(contours), TopAbs_VERTEX, TopAbs_EDGE, edges_at);
  TopTools_IndexedMapOfShape wanted;
  for (const TopoDS_Shape& edge : selected) wanted.Add(edge);
  std::vector<std::pair<gp_Pnt, TopoDS_Shape>> turns;
  for (int i = 1; i <= wanted.Extent(); ++i) {
    for (const TopoDS_Shape& end : PartsOf(wanted(i), TopAbs_VERTEX)) {
      const TopoDS_Vertex& vertex = TopoDS::Vertex(end);
      for (const TopoDS_Shape& next : edges_at.FindFromKey(vertex)) {
        if (wanted.Contains(next)) continue;
        if (TangentAt(vertex, wanted(i)).IsParallel(TangentAt(vertex, next), kTangentAngle)) {
          wanted.Add(next);
        } else {
          turns.emplace_back(BRep_Tool::Pnt(vertex), next);
        }
      }
    }
  }
  for (const auto& [corner, next] : turns) {
    if (!wanted.Contains(next)) return corner;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> ContourFault(const BRepFilletAPI_LocalOperation& maker,
                                        const Shapes& selected) {
  for (const TopoDS_Shape& edge : selected) {
    if (maker.Contour(TopoDS::Edge(edge)) != 0) continue;
    const BRepAdaptor_Curve curve(TopoDS::Edge(edge));
    return fmt::format(
        "the faces at the edge through {} differ by under 5.7 degrees, so leave that edge out",
        InWords(curve.Value((curve.FirstParameter() + curve.LastParameter()) / 2)));
  }
  Shapes contours;
  for (int contour = 1; contour <= maker.NbContours(); ++contour) {
    for (int i = 1; i <= maker.NbEdges(contour); ++i) contours.push_back(maker.Edge(contour, i));
  }
  const std::optional<gp_Pnt> corner = OverrunCorner(contours, selected);
  if (!corner) return std::nullopt;
  return fmt::format(
      "it cannot stop at the shallow corner at {}, so select the edge beyond that corner too",
      InWords(*corner));
}

}  // namespace mechc::worker

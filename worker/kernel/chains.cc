#include "worker/kernel/chains.h"

#include <algorithm>
#include <ranges>

#include <BRepBuilderAPI_MakeEdge.hxx>
#include <BRepTools_WireExplorer.hxx>
#include <BRep_Builder.hxx>
#include <BRep_Tool.hxx>
#include <ElCLib.hxx>
#include <GCPnts_QuasiUniformDeflection.hxx>
#include <GeomAdaptor_Curve.hxx>
#include <Geom_Circle.hxx>

#include "core/geometry/loop.h"
#include "worker/io/notices.h"
#include "worker/kernel/wire.h"

namespace mechc::worker {
namespace {

// A chain, with the chords that stand in for it.
struct Ring {
  explicit Ring(const Chain& chain) : wire(ClosedWire(chain)) {
    constexpr double kChordErrorMm = 2e-4;
    Polygon corners;
    for (const Link& link : chain) {
      const GCPnts_QuasiUniformDeflection points(GeomAdaptor_Curve(link), kChordErrorMm);
      for (int i = 1; i < points.NbPoints(); ++i)
        corners.push_back({points.Value(i).X(), points.Value(i).Y()});
    }
    chords = SharpLoop(corners);
    for (const Edge& chord : chords) area += Cross(chord.from, chord.to) / 2;
  }

  TopoDS_Wire wire;
  Loop chords;
  double area = 0;  // This is negative for a hole.
};

}  // namespace

Link LinkOf(const TopoDS_Edge& edge) {
  double first = 0;
  double last = 0;
  const Handle(Geom_Curve) curve = BRep_Tool::Curve(edge, first, last);
  Link link = new Geom_TrimmedCurve(curve, first, last);
  if (edge.Orientation() == TopAbs_REVERSED) link->Reverse();
  return link;
}

std::vector<Chain> ChainsOf(const TopoDS_Face& face) {
  const TopoDS_Face forward = TopoDS::Face(face.Oriented(TopAbs_FORWARD));
  std::vector<Chain> chains;
  for (const TopoDS_Shape& wire : PartsOf(forward, TopAbs_WIRE)) {
    Chain chain;
    for (BRepTools_WireExplorer edges(TopoDS::Wire(wire), forward); edges.More(); edges.Next())
      chain.push_back(LinkOf(edges.Current()));
    chains.push_back(face.Orientation() == TopAbs_REVERSED ? Backward(chain) : chain);
  }
  return chains;
}

Chain Backward(const Chain& chain) {
  Chain backward;
  for (const Link& link : chain | std::views::reverse)
    backward.push_back(Link::DownCast(link->Reversed()));
  return backward;
}

Chain InSmoothPieces(const Chain& chain) {
  Chain pieces;
  for (const Link& link : chain) {
    const GeomAdaptor_Curve curve(link);
    const double span = link->LastParameter() - link->FirstParameter();
    const bool is_ellipse = curve.GetType() == GeomAbs_Ellipse;
    const int count = is_ellipse ? static_cast<int>(std::ceil(span / M_PI_2 - kSameMm))
                                 : curve.NbIntervals(GeomAbs_CN);
    TColStd_Array1OfReal ends(1, count + 1);
    for (int i = 0; i <= count; ++i) ends(i + 1) = link->FirstParameter() + span * i / count;
    if (!is_ellipse) curve.Intervals(ends, GeomAbs_CN);
    for (int i = 1; i <= count; ++i)
      pieces.emplace_back(new Geom_TrimmedCurve(link->BasisCurve(), ends(i), ends(i + 1)));
  }
  return pieces;
}

Link WithAnglesFrom(const Link& link, const gp_Dir& zero) {
  const auto arc = Handle(Geom_Circle)::DownCast(link->BasisCurve());
  if (arc.IsNull()) return link;
  const gp_Circ circle(gp_Ax2(arc->Location(), arc->Axis().Direction(), zero), arc->Radius());
  const double start = ElCLib::Parameter(circle, link->StartPoint());
  return new Geom_TrimmedCurve(new Geom_Circle(circle), start,
                               start + link->LastParameter() - link->FirstParameter());
}

TopoDS_Wire ClosedWire(const Chain& chain) {
  const BRep_Builder builder;
  std::vector<TopoDS_Vertex> corners(chain.size());
  for (size_t i = 0; i < chain.size(); ++i) {
    const gp_Pnt start = chain[i]->StartPoint();
    const double gap = start.Distance(chain[(i + chain.size() - 1) % chain.size()]->EndPoint());
    if (gap > kLevelMm) throw Unsound("an outline does not close");
    builder.MakeVertex(corners[i], start, Precision::Confusion() + gap);
  }
  TopoDS_Wire wire;
  builder.MakeWire(wire);
  for (size_t i = 0; i < chain.size(); ++i) {
    builder.Add(wire,
                BRepBuilderAPI_MakeEdge(chain[i], corners[i], corners[(i + 1) % chain.size()],
                                        chain[i]->FirstParameter(), chain[i]->LastParameter()));
  }
  wire.Closed(true);
  return wire;
}

std::vector<TopoDS_Face> FacesWithin(const std::vector<Chain>& chains) {
  const std::vector<Ring> rings(chains.begin(), chains.end());
  std::vector<std::vector<TopoDS_Wire>> wires(rings.size());
  for (size_t i = 0; i < rings.size(); ++i) {
    if (rings[i].area > 0) wires[i] = {rings[i].wire};
  }
  for (const Ring& hole : rings) {
    if (hole.area > 0) continue;
    std::optional<size_t> around;
    for (size_t i = 0; i < rings.size(); ++i) {
      if (rings[i].area > -hole.area && (!around || rings[i].area < rings[*around].area) &&
          Encloses(rings[i].chords, hole.chords.front().from)) {
        around = i;
      }
    }
    if (!around) throw Unsound("a hole lies in no outline");
    wires[*around].push_back(hole.wire);
  }
  std::erase(wires, std::vector<TopoDS_Wire>());
  return Mapped(wires, MakeFace);
}

}  // namespace mechc::worker

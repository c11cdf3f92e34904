#include "worker/sketch/offset.h"

#include <algorithm>
#include <map>
#include <set>

#include <BOPAlgo_Builder.hxx>
#include <BRepBuilderAPI_MakeEdge.hxx>
#include <GC_MakeSegment.hxx>
#include <GeomAdaptor_Curve.hxx>
#include <Geom_Circle.hxx>

#include "worker/io/notices.h"
#include "worker/kernel/skins.h"
#include "worker/kernel/surfaces.h"

namespace mechc::worker {
namespace {

// A piece of the raw offset stays if it is no nearer to the outline than this short of the
// distance.
constexpr double kOffsetSlackMm = 3 * kSameMm;

// Returns the parts of a freeform curve's offset that do not run backward.
Chain FreeformBeside(const Link& link, double distance) {
  constexpr int kSamples = 200;
  constexpr double kLeastStretch = 1e-3;
  const auto parameter = [&](double sample) {
    return std::lerp(link->FirstParameter(), link->LastParameter(), sample / kSamples);
  };
  const auto runs_forward = [&](int sample) {
    return StretchBeside(*link, parameter(sample), distance) > kLeastStretch;
  };
  Chain pieces;
  for (int first = 0, last = 0; first < kSamples; first = last + 1) {
    for (last = first; last < kSamples && runs_forward(last) && runs_forward(last + 1);) ++last;
    if (last == first) continue;
    const auto point_at = [&](double share) {
      return PointBeside(*link, parameter(std::lerp(first, last, share)), distance);
    };
    pieces.emplace_back(new Geom_TrimmedCurve(FittedCurve(point_at), 0, 1));
  }
  return pieces;
}

Chain LinkBeside(const Link& link, double distance) {
  const GeomAdaptor_Curve curve(link);
  const double first = link->FirstParameter();
  const double last = link->LastParameter();
  if (curve.GetType() == GeomAbs_Line)
    return {
        GC_MakeSegment(PointBeside(*link, first, distance), PointBeside(*link, last, distance))};
  if (curve.GetType() != GeomAbs_Circle) return FreeformBeside(link, distance);
  const double radius = curve.Circle().Radius() * StretchBeside(*link, first, distance);
  if (radius * (last - first) < kSameMm) return {};
  return {new Geom_TrimmedCurve(new Geom_Circle(curve.Circle().Position(), radius), first, last)};
}

// Returns the arc that joins two links' offsets round the outside of their corner, if they part.
Chain JoinBeside(const Link& before, const Link& after, double distance) {
  const gp_Vec in = before->DN(before->LastParameter(), 1);
  const gp_Vec on = after->DN(after->FirstParameter(), 1);
  const gp_Dir axis(0, 0, distance);
  const double turn = in.IsOpposite(on, kSameMm) ? M_PI : in.AngleWithRef(on, axis);
  if (turn * std::abs(distance) < 2 * kSameMm) return {};
  const gp_Pnt corner = before->EndPoint();
  const gp_Vec spoke(corner, PointBeside(*before, before->LastParameter(), distance));
  return {new Geom_TrimmedCurve(new Geom_Circle(gp_Ax2(corner, axis, spoke), std::abs(distance)), 0,
                                turn)};
}

std::vector<TopoDS_Edge> SplitWhereTheyMeet(const Chain& links) {
  Shapes edges;
  for (const Link& link : links) edges.push_back(BRepBuilderAPI_MakeEdge(link));
  if (edges.size() > 1) {
    BOPAlgo_Builder splitter;
    splitter.SetArguments(Listed(edges));
    splitter.SetFuzzyValue(2 * kSameMm);
    splitter.Perform();
    if (splitter.HasErrors()) throw Unsound("it cannot trim an offset outline");
    edges = PartsOf(splitter.Shape(), TopAbs_EDGE);
  }
  return Mapped(
      edges, [](const TopoDS_Shape& edge) { return TopoDS::Edge(edge.Oriented(TopAbs_FORWARD)); });
}

// Joins the edges end to start. Stubs that lead nowhere are left out.
std::vector<Chain> Chained(std::vector<TopoDS_Edge> edges) {
  constexpr double kLongestStubMm = 0.05;
  TopTools_IndexedMapOfShape corners;
  const auto start = [&](const TopoDS_Edge& edge) {
    return corners.Add(TopExp::FirstVertex(edge));
  };
  const auto end = [&](const TopoDS_Edge& edge) { return corners.Add(TopExp::LastVertex(edge)); };
  std::map<int, TopoDS_Edge> leaving;
  for (bool has_stubs = true; has_stubs;) {
    std::set<int> ends;
    leaving.clear();
    for (const TopoDS_Edge& edge : edges) {
      leaving[start(edge)] = edge;
      ends.insert(end(edge));
    }
    has_stubs = std::erase_if(edges, [&](const TopoDS_Edge& edge) {
                  const Link link = LinkOf(edge);
                  return (!leaving.contains(end(edge)) || !ends.contains(start(edge))) &&
                         link->StartPoint().Distance(link->EndPoint()) < kLongestStubMm;
                }) > 0;
  }
  if (leaving.size() != edges.size()) throw Unsound("an offset outline touches itself");
  std::vector<Chain> chains;
  while (!leaving.empty()) {
    Chain& chain = chains.emplace_back();
    const int first = leaving.begin()->first;
    for (int corner = first; chain.empty() || corner != first;) {
      const auto next = leaving.extract(corner);
      if (next.empty()) throw Unsound("an offset outline does not close");
      chain.push_back(LinkOf(next.mapped()));
      corner = end(next.mapped());
    }
  }
  return chains;
}

}  // namespace

gp_Pnt PointBeside(const Geom_Curve& curve, double parameter, double distance) {
  gp_Pnt point;
  gp_Vec way;
  curve.D1(parameter, point, way);
  return point.Translated(way.Crossed(gp::DZ()).Normalized() * distance);
}

double StretchBeside(const Geom_Curve& curve, double parameter, double distance) {
  gp_Pnt point;
  gp_Vec way;
  gp_Vec bend;
  curve.D2(parameter, point, way, bend);
  return 1 + distance * way.Crossed(bend).Z() / std::pow(way.Magnitude(), 3);
}

// Each link is offset by itself, and arcs join those that part. All are cut where they cross, and
// the pieces that come too near the outline are dropped.
std::vector<Chain> OffsetChains(const std::vector<Chain>& chains, double distance) {
  Chain raw;
  Shapes outline;
  for (const Chain& chain : chains) {
    const Chain links = InSmoothPieces(chain);
    for (size_t i = 0; i < links.size(); ++i) {
      Append(LinkBeside(links[i], distance), raw);
      Append(JoinBeside(links[i], links[(i + 1) % links.size()], distance), raw);
      outline.push_back(BRepBuilderAPI_MakeEdge(links[i]));
    }
  }
  const Ruler to_outline(outline);
  std::vector<TopoDS_Edge> edges = SplitWhereTheyMeet(raw);
  std::erase_if(edges, [&](const TopoDS_Edge& edge) {
    const Link link = LinkOf(edge);
    return std::ranges::any_of(std::array{0.5, 0.02, 0.98}, [&](double share) {
      return to_outline.IsWithin(
          std::abs(distance) - kOffsetSlackMm,
          link->Value(std::lerp(link->FirstParameter(), link->LastParameter(), share)));
    });
  });
  return Chained(std::move(edges));
}

}  // namespace mechc::worker

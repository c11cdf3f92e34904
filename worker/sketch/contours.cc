#include "worker/sketch/contours.h"

#include <algorithm>

#include <BRepBuilderAPI_MakeEdge.hxx>
#include <BRepBuilderAPI_MakeWire.hxx>
#include <BSplCLib.hxx>
#include <GC_MakeSegment.hxx>
#include <Geom_BSplineCurve.hxx>
#include <Geom_Circle.hxx>
#include <gp_Circ.hxx>

#include "worker/kernel/wire.h"

namespace mechc::worker {
namespace {

bool IsOneArc(const Edge& a, const Edge& b) {
  return a.sweep * b.sweep > 0 && Length(a.centre - b.centre) < kSameMm / 100;
}

TopoDS_Wire WireOf(Loop loop, std::optional<Point> zero) {
  const auto last_of_run = std::ranges::adjacent_find(loop, std::not_fn(IsOneArc));
  if (last_of_run == loop.end()) {
    const Point x = zero.value_or(Point{1, 0});
    const gp_Ax2 axes({loop[0].centre.x, loop[0].centre.y, 0}, gp_Dir(0, 0, loop[0].sweep),
                      {x.x, x.y, 0});
    return BRepBuilderAPI_MakeWire(BRepBuilderAPI_MakeEdge(gp_Circ(axes, loop[0].radius)));
  }
  if (IsOneArc(loop.back(), loop.front())) std::ranges::rotate(loop, last_of_run + 1);
  std::vector<Bend> bends;
  for (size_t i = 0; i < loop.size();) {
    const Point start = loop[i].from;
    double sweep = loop[i].sweep;
    for (++i; i < loop.size() && IsOneArc(loop[i - 1], loop[i]); ++i) sweep += loop[i].sweep;
    bends.push_back({start, std::tan(sweep / 4)});
  }
  return MakeWire(bends, zero);
}

gp_Pnt OnGround(Point point) { return {point.x, point.y, 0}; }

Link SplineLink(const Spline& spline) {
  TColgp_Array1OfPnt poles(1, static_cast<int>(spline.poles.size()));
  std::ranges::transform(spline.poles, &poles.ChangeFirst(), OnGround);
  const TColStd_Array1OfReal sequence(spline.knots.front(), 1,
                                      static_cast<int>(spline.knots.size()));
  TColStd_Array1OfReal knots(1, BSplCLib::KnotsLength(sequence));
  TColStd_Array1OfInteger counts(1, knots.Size());
  BSplCLib::Knots(sequence, knots, counts);
  return new Geom_TrimmedCurve(new Geom_BSplineCurve(poles, knots, counts, spline.degree),
                               knots.First(), knots.Last());
}

// An arc's angles start opposite its middle, so a face swept from it avoids its cylinder's seam.
Link EdgeLink(const Edge& edge) {
  if (!edge.IsArc()) return GC_MakeSegment(OnGround(edge.from), OnGround(edge.to));
  const gp_Ax2 axes(OnGround(edge.centre), gp_Dir(0, 0, edge.sweep),
                    OnGround(edge.centre - edge.PointAt(0.5)).XYZ());
  const double half = std::min(std::abs(edge.sweep) / 2, M_PI);
  return new Geom_TrimmedCurve(new Geom_Circle(axes, Length(edge.from - edge.centre)), M_PI - half,
                               M_PI + half);
}

}  // namespace

Chain ChainOf(const Contour& contour) {
  Contour joined;
  for (const Curve& curve : contour) {
    const auto* edge = std::get_if<Edge>(&curve);
    auto* last = joined.empty() ? nullptr : std::get_if<Edge>(&joined.back());
    if (edge != nullptr && last != nullptr && IsOneArc(*last, *edge)) {
      last->to = edge->to;
      last->sweep += edge->sweep;
    } else {
      joined.push_back(curve);
    }
  }
  return Mapped(joined, [](const Curve& curve) {
    const auto* edge = std::get_if<Edge>(&curve);
    return edge != nullptr ? EdgeLink(*edge) : SplineLink(std::get<Spline>(curve));
  });
}

TopoDS_Face FaceOf(const std::vector<Contour>& contours, std::optional<Point> zero) {
  return MakeFace(Mapped(contours, [&](const Contour& contour) {
    const auto is_edge = [](const Curve& curve) { return std::holds_alternative<Edge>(curve); };
    if (std::ranges::all_of(contour, is_edge)) return WireOf(WithChords(contour), zero);
    Chain chain = ChainOf(contour);
    for (Link& link : chain) link = zero ? WithAnglesFrom(link, OnGround(*zero).XYZ()) : link;
    return ClosedWire(chain);
  }));
}

}  // namespace mechc::worker

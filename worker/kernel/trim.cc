#include "worker/kernel/trim.h"

#include <algorithm>

#include <BRep_Tool.hxx>
#include <TopExp_Explorer.hxx>

#include "worker/io/notices.h"

namespace mechc::worker {
namespace {

// An arc that lies this near its chord is taken for it.
constexpr double kStraightSag = 1e-9;

// A point is tested against each loop of a face that has no more than this many.
constexpr size_t kFewLoops = 8;

int ArcCountOf(const Geom2dAdaptor_Curve& curve) {
  if (curve.GetType() == GeomAbs_Line) return 1;
  if (curve.GetType() == GeomAbs_Circle)
    return 1 + static_cast<int>(2 * (curve.LastParameter() - curve.FirstParameter()));
  return std::max(12, 3 * curve.NbIntervals(GeomAbs_CN));
}

}  // namespace

Trim::Trim(const TopoDS_Face& face) {
  const TopoDS_Face forward = TopoDS::Face(face.Oriented(TopAbs_FORWARD));
  std::vector<Bnd_Box> boxes;
  Bnd_Box all;
  for (TopoDS_Iterator wires(forward); wires.More(); wires.Next()) {
    std::vector<Arc> loop;
    for (TopExp_Explorer edges(wires.Value(), TopAbs_EDGE); edges.More(); edges.Next())
      AddEdge(TopoDS::Edge(edges.Current()), forward, loop);
    if (loop.empty()) continue;
    Bnd_Box& box = boxes.emplace_back();
    for (const Arc& arc : loop) {
      for (const gp_XY& end : {arc.start, arc.end})
        box.Update(end.X() - arc.sag, end.Y() - arc.sag, 0, end.X() + arc.sag, end.Y() + arc.sag,
                   0);
    }
    all.Add(box);
    loops_.push_back(std::move(loop));
  }
  if (loops_.empty()) throw Unsound("one of its faces has no edges");
  if (loops_.size() > kFewLoops) tree_.emplace(boxes);
  low_ = {all.CornerMin().X(), all.CornerMin().Y()};
  high_ = {all.CornerMax().X(), all.CornerMax().Y()};
}

void Trim::AddEdge(const TopoDS_Edge& edge, const TopoDS_Face& face, std::vector<Arc>& loop) {
  if (edge.Orientation() != TopAbs_FORWARD && edge.Orientation() != TopAbs_REVERSED) return;
  double first = 0;
  double last = 0;
  const Handle(Geom2d_Curve) whole = BRep_Tool::CurveOnSurface(edge, face, first, last);
  if (whole.IsNull()) throw Unsound("one of its edges does not lie on its face");
  const Geom2dAdaptor_Curve& curve =
      *curves_.emplace_back(std::make_unique<Geom2dAdaptor_Curve>(whole, first, last));
  const int count = ArcCountOf(curve);
  Arc arc{&curve, first, first, {}, curve.Value(first).XY(), 0};
  for (int i = 1; i <= count; ++i) {
    arc.first = std::exchange(arc.last, std::lerp(first, last, 1.0 * i / count));
    arc.start = std::exchange(arc.end, curve.Value(arc.last).XY());
    // A short piece of a smooth curve strays from its chord by less than twice as much as its
    // middle.
    if (curve.GetType() != GeomAbs_Line)
      arc.sag = 2 * curve.Value((arc.first + arc.last) / 2).Distance((arc.start + arc.end) / 2);
    loop.push_back(arc);
  }
}

bool Trim::IsCrossed(const Arc& arc, const gp_XY& point) {
  const auto is_level = [&](int axis) {
    const double one = arc.start.Coord(axis) - point.Coord(axis);
    const double other = arc.end.Coord(axis) - point.Coord(axis);
    return std::min(one, other) <= arc.sag && std::max(one, other) >= -arc.sag;
  };
  if (!is_level(2)) return false;
  if (arc.sag > kStraightSag && is_level(1)) {
    const double at = (arc.first + arc.last) / 2;
    const gp_XY middle = arc.curve->Value(at).XY();
    return IsCrossed({arc.curve, arc.first, at, arc.start, middle, arc.sag / 3}, point) !=
           IsCrossed({arc.curve, at, arc.last, middle, arc.end, arc.sag / 3}, point);
  }
  const bool rises = arc.end.Y() > point.Y();
  if (rises == (arc.start.Y() > point.Y())) return false;
  return rises == ((arc.end - arc.start).Crossed(point - arc.start) > 0);
}

bool Trim::Holds(const gp_XY& point) const {
  bool is_inside = false;
  const auto count = [&](const std::vector<Arc>& loop) {
    for (const Arc& arc : loop) is_inside ^= IsCrossed(arc, point);
  };
  if (tree_) {
    for (const size_t near : tree_->Near({point.X(), point.Y(), 0}, 0)) count(loops_[near]);
  } else {
    std::ranges::for_each(loops_, count);
  }
  return is_inside;
}

}  // namespace mechc::worker

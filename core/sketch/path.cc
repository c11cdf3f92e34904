#include "core/sketch/path.h"

#include <fmt/format.h>

#include "core/geometry/fillets.h"
#include "core/history/history.h"
#include "core/sketch/joints.h"

namespace mechc::part {
namespace {

Point PointOf(const Uv& uv) { return {uv[0].value, uv[1].value}; }

std::string Shown(Point point) { return fmt::format("[{:g}, {:g}]", point.x, point.y); }

BadSegment PastSegmentLimit(std::string_view param, double value, Limit limit,
                            std::string purpose) {
  BadSegment bad(param, Reason::kRadiusDoesNotFit, std::move(purpose));
  bad.value = value;
  bad.limit = limit;
  return bad;
}

// One curve of a path before its corners are finished.
struct Stroke {
  Curve curve;
  size_t segment;
  std::optional<Segment::Corner> corner{};
};

// Draws each kind of segment from where the last one ended.
class Pen {
 public:
  explicit Pen(Point start) : at_(start) {}

  void Draw(const Segment& segment, size_t index) {
    index_ = index;
    if (segment.heading_deg) heading_ = Direction(segment.heading_deg->value);
    std::visit([this](const auto& shape) { Draw(shape); }, segment.shape);
    if (!segment.corner || segment.corner->size.value == 0) return;
    if (strokes.empty() || strokes.back().corner) {
      throw BadSegment(segment.corner->is_bevel ? "bevel" : "round", Reason::kTouchesNothing,
                       "is on a segment of no length, which has no corner of its own");
    }
    strokes.back().corner = segment.corner;
    strokes.back().segment = index;
  }

  // A line that is too short to have been meant is left out.
  void DrawLine(Point to) {
    if (Length(to - at_) > kTypedMm) Add(Edge{at_, to});
  }

  std::vector<Stroke> strokes;

 private:
  void Add(const Curve& curve) {
    strokes.push_back({curve, index_});
    at_ = EndOf(curve);
    heading_ = HeadingAtEnd(curve);
  }

  void AddArc(Point to, double sweep) {
    const bool is_straight = std::abs(sweep) * Length(to - at_) / 8 < kShortestCadEdgeMm;
    Add(ArcThrough(at_, to, is_straight ? 0 : sweep));
  }

  Point Onward() const {
    if (heading_) return *heading_;
    throw BadSegment("angle_deg", Reason::kMissing,
                     "is missing, and no earlier segment gives a direction to carry on in");
  }

  // Returns the end of an arc, which must not be its start.
  Point ArcEnd(const Uv& to) const {
    if (Length(PointOf(to) - at_) > kTypedMm) return PointOf(to);
    throw BadSegment("to", Reason::kBadValue,
                     "is where the arc starts; for a whole turn, give radius and turn_deg");
  }

  void Draw(const Segment::LineTo& line) { DrawLine(PointOf(line.to)); }

  void Draw(const Segment::LineOnward& line) {
    const Point way = Onward();
    double length = line.value.value;
    if (line.extent != Segment::LineOnward::kLength) {
      const bool is_u = line.extent == Segment::LineOnward::kToU;
      const double rate = is_u ? way.x : way.y;
      length = (length - (is_u ? at_.x : at_.y)) / rate;
      if (std::abs(rate) < kParallelAngle || length < -kTypedMm || length > 2 * kFarthestMm) {
        throw BadSegment(
            is_u ? "to_u" : "to_v", Reason::kTouchesNothing,
            fmt::format("is {:g}, which a line from {} at {:g} degrees never reaches",
                        line.value.value, Shown(at_), Degrees(AngleFrom({1, 0}, way))));
      }
    }
    DrawLine(at_ + way * length);
  }

  void Draw(const Segment::LineToCircle& line) {
    const Point centre = PointOf(line.centre);
    const double radius = line.radius.value;
    const double apart = Length(at_ - centre);
    if (radius > apart + kTypedMm || apart < kTypedMm) {
      throw PastSegmentLimit("tangent_to[2]", radius, {Bound::kMax, apart},
                             fmt::format("to keep {} outside the circle", Shown(at_)));
    }
    const double sense = line.is_clockwise ? -1 : 1;
    if (apart > radius + kTypedMm) DrawLine(TouchPoint(at_, centre, radius, sense));
    heading_ = Left(Unit(at_ - centre)) * sense;
  }

  void Draw(const Segment::ArcVia& arc) {
    const Point to = ArcEnd(arc.to);
    const Point via = PointOf(arc.via);
    if (std::abs(Cross(Unit(to - at_), via - at_)) < kTypedMm / 2) {
      throw BadSegment("via", Reason::kBadValue,
                       fmt::format("is in line with {} and {}, so no arc passes through all three",
                                   Shown(at_), Shown(to)));
    }
    AddArc(to, 2 * AngleFrom(via - at_, to - via));
  }

  void Draw(const Segment::ArcOfRadius& arc) {
    const Point to = ArcEnd(arc.to);
    const double least = Length(to - at_) / 2;
    const double radius = arc.radius.value;
    if (radius < least - kTypedMm / 2) {
      throw PastSegmentLimit("radius", radius, {Bound::kMin, least},
                             fmt::format("to reach from {} to {}", Shown(at_), Shown(to)));
    }
    const double sweep = 2 * std::asin(radius < least + kTypedMm / 2 ? 1 : least / radius);
    AddArc(to, arc.is_clockwise ? -sweep : sweep);
  }

  void Draw(const Segment::ArcOnwardTo& arc) {
    const Point to = ArcEnd(arc.to);
    const Point way = Onward();
    if (Dot(way, to - at_) < 0 && std::abs(Cross(way, to - at_)) < kTypedMm) {
      throw BadSegment(
          "to", Reason::kBadValue,
          fmt::format("lies straight behind {}, so no smooth arc reaches it", Shown(at_)));
    }
    AddArc(to, 2 * AngleFrom(way, to - at_));
  }

  void Draw(const Segment::ArcOnwardBy& arc) {
    const double radius = arc.radius.value;
    const double turn_deg = arc.turn_deg.value;
    if (radius * std::abs(Radians(turn_deg)) <= kTypedMm)
      throw BadSegment("turn_deg", Reason::kBadValue, "is too small to make an arc");
    const Point centre = at_ + Left(Onward()) * std::copysign(radius, turn_deg);
    // An arc whose ends nearly meet is drawn in halves, since its ends alone would not fix it.
    const int count = std::abs(turn_deg) > 350 ? 2 : 1;
    const Point turn = Direction(turn_deg / count);
    for (int i = 0; i < count; ++i) {
      const Point spoke = at_ - centre;
      Add(Edge{at_, centre + spoke * turn.x + Left(spoke) * turn.y, centre, radius,
               Radians(turn_deg / count)});
    }
  }

  void Draw(const Segment::SplineVia& spline) {
    Polygon points{at_};
    for (const Uv& point : spline.points) {
      if (Length(PointOf(point) - points.back()) > kTypedMm) points.push_back(PointOf(point));
    }
    if (points.size() == 1) throw BadSegment("through", Reason::kBadValue, "goes nowhere");
    if (points.size() == 2 && !spline.goes_onward) return DrawLine(points.back());
    Add(SplineThrough(points, spline.goes_onward ? std::optional(Onward()) : std::nullopt));
  }

  Point at_;
  std::optional<Point> heading_;
  size_t index_ = 0;
};

// Rounds and bevels the corners at the strokes' ends.
class CornerCutter {
 public:
  CornerCutter(const std::vector<Stroke>& strokes, bool is_ring)
      : strokes_(strokes), cuts_(strokes.size()) {
    for (size_t i = 0; i < strokes.size(); ++i) {
      if (!strokes[i].corner) continue;
      try {
        CheckIsCorner(i, is_ring);
        cuts_[i] = FittingCut(i);
      } catch (BadSegment& bad) {
        bad.segment = strokes[i].segment;
        throw;
      }
    }
  }

  Contour Cut() const {
    Contour curves;
    for (size_t i = 0; i < strokes_.size(); ++i) {
      if (const auto* edge = std::get_if<Edge>(&strokes_[i].curve)) {
        const double length = edge->PathLength();
        const double from = cuts_[Previous(i)].after;
        const double to = length - cuts_[i].before;
        if (to - from > kTypedMm) curves.emplace_back(edge->Between(from / length, to / length));
      } else {
        curves.push_back(strokes_[i].curve);
      }
      if (cuts_[i].before + cuts_[i].after > kTypedMm) curves.emplace_back(cuts_[i].arc);
    }
    return curves;
  }

 private:
  size_t Next(size_t i) const { return (i + 1) % strokes_.size(); }
  size_t Previous(size_t i) const { return (i + strokes_.size() - 1) % strokes_.size(); }
  const Edge& EdgeAt(size_t i) const { return std::get<Edge>(strokes_[i].curve); }
  const char* Param(size_t i) const {
    return strokes_[i].corner.value().is_bevel ? "bevel" : "round";
  }

  void CheckIsCorner(size_t i, bool is_ring) const {
    const auto refuse = [&](std::string_view why) {
      throw BadSegment(
          Param(i), Reason::kTouchesNothing,
          fmt::format("has no corner to cut at {}, {}", Shown(EndOf(strokes_[i].curve)), why));
    };
    if (!is_ring && Next(i) == 0) refuse("where the open path ends");
    if (!std::holds_alternative<Edge>(strokes_[i].curve) ||
        !std::holds_alternative<Edge>(strokes_[Next(i)].curve)) {
      refuse("since only lines and arcs can be cut back; fillet the solid's edge instead");
    }
    if (std::abs(TurnBetween(EdgeAt(i), EdgeAt(Next(i)))) < kSmoothTurn)
      refuse("where the path runs on smoothly");
  }

  // Returns nothing if the cut needs more of its sides than the earlier corners have left.
  std::optional<Fillet> CutOfSize(size_t i, double size) const {
    const Edge& before = EdgeAt(i);
    const Edge& after = EdgeAt(Next(i));
    const std::optional<Fillet> cut = strokes_[i].corner.value().is_bevel
                                          ? Fillet{{before.PointAt(1 - size / before.PathLength()),
                                                    after.PointAt(size / after.PathLength())},
                                                   size,
                                                   size}
                                          : RoundablePath({before, after}).FilletAt(1, size);
    const bool fits = cut &&
                      cut->before + cuts_[Previous(i)].after <= before.PathLength() + kTypedMm &&
                      cut->after + cuts_[Next(i)].before <= after.PathLength() + kTypedMm;
    return fits ? cut : std::nullopt;
  }

  Fillet FittingCut(size_t i) const {
    const double size = strokes_[i].corner.value().size.value;
    if (const std::optional<Fillet> cut = CutOfSize(i, size)) return *cut;
    double good = 0;
    for (double bad = size; bad - good > kShortestCadEdgeMm;) {
      const double middle = (good + bad) / 2;
      (CutOfSize(i, middle) ? good : bad) = middle;
    }
    // The limit is given to two decimals, so that it does not include the slack for typed points.
    throw PastSegmentLimit(Param(i), size, {Bound::kMax, std::floor(good * 100) / 100},
                           fmt::format("to fit the sides that meet at {}", Shown(EdgeAt(i).to)));
  }

  const std::vector<Stroke>& strokes_;
  std::vector<Fillet> cuts_;  // There is one for the end of each stroke, which may be of no size.
};

double TwiceArea(const Contour& contour) {
  double twice_area = 0;
  for (const Edge& edge : WithChords(contour)) {
    twice_area +=
        Cross(edge.from, edge.to) + edge.radius * edge.radius * (edge.sweep - std::sin(edge.sweep));
  }
  return twice_area;
}

}  // namespace

Contour Traced(PathFigure& path) {
  const Point start = PointOf(path.start);
  Pen pen(start);
  for (size_t i = 0; i < path.segments.size(); ++i) {
    try {
      pen.Draw(path.segments[i], i);
    } catch (BadSegment& bad) {
      bad.segment = i;
      throw;
    }
  }
  if (!path.is_open) pen.DrawLine(start);
  if (pen.strokes.empty()) return {};

  const bool is_ring = Length(EndOf(pen.strokes.back().curve) - start) <= kTypedMm;
  Contour curves = CornerCutter(pen.strokes, is_ring).Cut();
  MendJoints(curves, is_ring);
  Contour contour;
  for (Curve& curve : curves) {
    if (const auto* edge = std::get_if<Edge>(&curve)) {
      for (const Edge& piece : WithShortArcs({edge, 1})) contour.emplace_back(piece);
    } else {
      contour.push_back(std::move(curve));
    }
  }
  path.is_clockwise = !path.is_open && TwiceArea(contour) < 0;
  return path.is_clockwise ? ReversedContour(std::move(contour)) : contour;
}

}  // namespace mechc::part

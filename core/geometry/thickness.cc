#include "core/geometry/thickness.h"

#include <algorithm>
#include <array>

#include <absl/container/inlined_vector.h>

#include "core/geometry/distance.h"
#include "core/geometry/edge_tree.h"
#include "core/geometry/fillets.h"

namespace mechc {
namespace {

// A line within this angle of a normal counts as square to the boundary. Its length then exceeds
// the true thickness by at most 5e-7 of it.
constexpr double kSquareRadians = 1e-3;
constexpr double kSteepestTaper = Radians(25);
// A tapered wall's face bends by less than this over a length of half the wall's thickness. The
// face of a round bar bends more, so its chords are not taken for walls.
constexpr double kStraightEnough = Radians(10);

// A wall must hold a disc whose diameter is this share of its thickness. The share is under 1 so
// that the grooves of a knurled bar do not rule out its diameter.
constexpr double kDiscShare = 0.9;

bool IsWithin(double angle, Point a, Point b) { return std::abs(AngleFrom(a, b)) < angle; }

struct Place {
  size_t edge;
  Point at;
};

using Points = absl::InlinedVector<Point, 5>;

// Returns the edge's ends, and the points where an arc's normal is parallel to `direction`.
Points EndsAndPointsFacing(const Edge& edge, Point direction) {
  Points points{edge.from, edge.to};
  if (!edge.IsArc() || direction == Point{}) return points;
  for (const Point spoke : {Unit(direction), -Unit(direction)}) {
    if (edge.Spans(spoke)) points.push_back(edge.centre + spoke * edge.radius);
  }
  return points;
}

// Returns the edge's ends, and the points where its normal passes through `point`.
Points EndsAndFeet(const Edge& edge, Point point) {
  if (edge.IsArc()) return EndsAndPointsFacing(edge, point - edge.centre);
  return {edge.from, edge.to, NearestPoint(edge, point)};
}

// This class measures one loop. All loops share `least` and `thinnest`, the best found so far.
class ThicknessSearch {
 public:
  ThicknessSearch(const Loop& loop, size_t index, const EdgeTree& tree, double& least,
                  std::optional<FinOrNeck>& thinnest)
      : loop_(loop), index_(index), tree_(tree), least_(least), thinnest_(thinnest) {
    for (size_t edge = 0; edge < loop.size(); ++edge) {
      turns_.push_back(TurnBetween(loop[(edge + loop.size() - 1) % loop.size()], loop[edge]));
      starts_.push_back(starts_.back() + loop[edge].PathLength());
    }
  }

  void MeasureFrom(size_t edge) {
    MeasureSpikeAt(edge);
    const Edge& own = loop_[edge];
    const auto measure = [&](const EdgeTree::Item& other) {
      if (other.loop == index_ && other.index != edge) MeasureBetween(edge, other.index);
    };
    if (own.sweep >= 0) VisitAlongNormals(edge, measure);
    if (own.sweep < 0) VisitAround(own, edge, measure);
    if (turns_[edge] < 0) VisitAround({own.from, own.from}, edge, measure);
  }

 private:
  size_t Next(size_t edge) const { return (edge + 1) % loop_.size(); }

  // Only edges along a normal matter, and the normals of a short edge cover a narrow strip. A disc
  // that touches a convex arc from inside is no wider than the arc's circle.
  void VisitAlongNormals(size_t edge, absl::FunctionRef<void(const EdgeTree::Item&)> visit) const {
    const Edge& own = loop_[edge];
    const double depth = own.IsArc() ? std::min(least_, 2 * own.radius) : least_;
    const double half_width = own.PathLength() / 2 + depth * (own.sweep / 2 + kSquareRadians);
    if (half_width >= least_) return tree_.ForEachNear(own, least_, visit);
    const Point middle = own.PointAt(0.5);
    tree_.ForEachNear({middle, middle + Normal({edge, middle}) * depth}, half_width, visit);
  }

  // A concave corner or arc faces many directions. A disc whose diameter runs from p to q holds any
  // point b for which (q - b).(b - p) > 0. So a few points of the loop rule out most edges for q.
  void VisitAround(const Edge& place, size_t edge,
                   absl::FunctionRef<void(const EdgeTree::Item&)> visit) const {
    Polygon blockers;
    for (size_t step = 2; step < loop_.size() / 4; step *= 2) {
      blockers.push_back(loop_[(edge + step) % loop_.size()].from);
      blockers.push_back(loop_[(edge + loop_.size() - step) % loop_.size()].from);
    }
    const Point middle = place.PointAt(0.5);
    // The margin of four mean edges keeps the roots of an odd number of teeth, which are not quite
    // opposite each other.
    const double spread =
        place.PathLength() / 2 + 4 * starts_.back() / static_cast<double>(loop_.size());
    const auto is_beyond = [&](Point centre, double radius) {
      return std::ranges::any_of(blockers, [&](Point blocker) {
        const double beyond = Dot(centre - blocker, blocker - middle);
        return beyond > 0 && beyond > radius * Length(blocker - middle) +
                                          spread * (Length(centre - blocker) + radius);
      });
    };
    tree_.ForEachNearUnless(is_beyond, place, least_, visit);
  }

  bool HoldsADisc(Point from, Point to) const {
    const std::array centre{Edge{(from + to) / 2, (from + to) / 2}};
    return !tree_.ComesWithin(kDiscShare * Length(to - from) / 2, centre, EdgeTree::kNoLoop);
  }

  // The normal points into the material.
  Point Normal(Place place) const { return Left(TangentAt(loop_[place.edge], place.at)); }

  bool IsSquareTo(Place place, Point direction) const {
    const Edge& edge = loop_[place.edge];
    const double leftward = place.at == edge.from ? std::max(-turns_[place.edge], 0.0) : 0;
    const double rightward = place.at == edge.to ? std::max(-turns_[Next(place.edge)], 0.0) : 0;
    const double angle = AngleFrom(Normal(place), direction);
    return angle < leftward + kSquareRadians && -angle < rightward + kSquareRadians;
  }

  // Returns whether the loop keeps its direction for this signed distance from the place.
  bool RunsStraight(Place place, double distance) const {
    const Edge& edge = loop_[place.edge];
    const double here = starts_[place.edge] + Stretch(edge, edge.from, place.at).PathLength();
    const double there = std::fmod(here + distance + starts_.back(), starts_.back());
    const size_t reached = std::ranges::upper_bound(starts_, there) - starts_.begin() - 1;
    const Point end =
        loop_[reached].PointAt((there - starts_[reached]) / loop_[reached].PathLength());
    return IsWithin(kStraightEnough, TangentAt(edge, place.at) * distance, end - place.at);
  }

  bool IsEndOfTaper(Place from, Place to) const {
    const Point across = to.at - from.at;
    const Edge& edge = loop_[from.edge];
    if (from.at != edge.from && from.at != edge.to) return false;
    const double onward = Length(across) / (from.at == edge.from ? 2 : -2);
    return IsWithin(kSteepestTaper, Normal(from), -Normal(to)) &&
           IsWithin(kSteepestTaper, Normal(from), across) &&
           IsWithin(kSteepestTaper, Normal(to), -across) && RunsStraight(from, onward) &&
           RunsStraight(to, -onward);
  }

  // Returns whether an edge crosses the line. One that lies along it, as a fin's tip may, does not.
  bool IsBlocked(const Edge& line) const {
    const Edge inner = line.Between(0.01, 0.99);
    const Point along = TangentAt(line, line.from);
    const auto crosses = [&](const EdgeTree::Item& item) {
      const Edge& edge = *item.edge;
      const auto [right, left] =
          std::minmax({Cross(along, edge.from - line.from), Cross(along, edge.to - line.from),
                       Cross(along, edge.PointAt(0.5) - line.from)});
      return right < -kNothingMm && left > kNothingMm && Distance(inner, edge) < kToleranceMm;
    };
    return tree_.FindNear(inner, kToleranceMm, crosses).has_value();
  }

  bool IsThinner(Point from, Point to) const {
    const double thickness = Length(to - from);
    return thickness >= kNothingMm && thickness < least_ - kLeastGainMm;
  }

  void Keep(Point from, Point to) {
    if (IsBlocked({from, to})) return;
    thinnest_ = {index_, from, to};
    least_ = Length(to - from);
  }

  void MeasureBetween(size_t first, size_t second) {
    const Edge& a = loop_[first];
    const Edge& b = loop_[second];
    const Point shared_normal = b.IsArc() ? b.centre - a.centre : Left(b.to - b.from);
    Points starts = EndsAndPointsFacing(a, shared_normal);
    // Between parallel faces, a disc has most room halfway along the stretch that they share.
    starts.push_back(NearestPoint(a, (NearestPoint(a, b.from) + NearestPoint(a, b.to)) / 2));
    for (const Point start : starts) {
      for (const Point end : EndsAndFeet(b, start)) {
        if (!IsThinner(start, end)) continue;
        const Place from{first, start};
        const Place to{second, end};
        if ((IsSquareTo(from, end - start) && IsSquareTo(to, start - end) &&
             HoldsADisc(start, end)) ||
            (Next(first) != second && Next(second) != first && IsEndOfTaper(from, to))) {
          Keep(start, end);
        }
      }
    }
  }

  void MeasureSpikeAt(size_t edge) {
    const Edge& before = loop_[edge];
    const Edge& after = loop_[Next(edge)];
    if (before.IsArc() || after.IsArc()) return;
    if (turns_[Next(edge)] < std::numbers::pi - kSteepestTaper) return;
    const double length = std::min(before.PathLength(), after.PathLength());
    const Point from = before.PointAt(1 - length / before.PathLength());
    const Point to = after.PointAt(length / after.PathLength());
    if (IsThinner(from, to)) Keep(from, to);
  }

  const Loop& loop_;
  size_t index_;
  const EdgeTree& tree_;
  double& least_;
  std::optional<FinOrNeck>& thinnest_;
  std::vector<double> turns_;  // The loop turns by these angles at the starts of its edges.
  // These are the distances along the loop to each edge's start, and last the loop's length.
  std::vector<double> starts_{0};
};

}  // namespace

std::optional<FinOrNeck> ThinnestFinOrNeck(std::span<const Loop> loops, double ceiling,
                                           const Checkpoint& checkpoint) {
  const EdgeTree tree(loops);
  double least = std::min(ceiling, Length(Bounds(loops.front()).Size()));
  std::optional<FinOrNeck> thinnest;
  for (size_t index = 0; index < loops.size(); ++index) {
    ThicknessSearch search(loops[index], index, tree, least, thinnest);
    for (size_t edge = 0; edge < loops[index].size(); ++edge) {
      checkpoint();
      search.MeasureFrom(edge);
    }
  }
  return thinnest;
}

}  // namespace mechc

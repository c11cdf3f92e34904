#include "core/section/custom/gaps.h"

#include <algorithm>
#include <array>
#include <optional>

#include <fmt/format.h>

#include "core/geometry/distance.h"
#include "core/geometry/edge_tree.h"
#include "core/geometry/moments.h"
#include "core/section/custom/weld.h"

namespace mechc::custom {
namespace {

constexpr double kWidestGapMm = 0.01;

// Two sides face each other if the sine of the angle between them is under this.
constexpr double kSteepestFacing = 0.1;

// A span is a line across a gap, from a point of one side to the other side.
struct Span {
  double share;  // This is the fraction of the way along the first side.
  Point from;
  Point to;
  double gap;      // It is negative where the solids overlap.
  bool is_narrow;  // The sides face each other here, and the gap is under the widest.

  bool IsToFill() const { return is_narrow && gap > -kNothingMm; }
};

// This class finds the gaps between two sides of different solids. Each has material to its left.
class Facing {
 public:
  Facing(const Edge& a, const Edge& b, double widest_gap) : a_(a), b_(b), widest_(widest_gap) {}

  // Returns the first and the last span of each stretch that is to be filled.
  std::vector<std::pair<Span, Span>> Gaps() const {
    const Span first = SpanOpposite(b_.to);
    const Span last = SpanOpposite(b_.from);
    if ((last.share - first.share) * a_.PathLength() < kNothingMm) return {};
    const double nearest = ShareOf(NearestPlace(a_.Between(first.share, last.share), b_));
    const double middle = (first.share + last.share) / 2;
    const std::array samples{first, SpanAt(std::min(nearest, middle)),
                             SpanAt(std::max(nearest, middle)), last};
    // Sides that meet and then part widely make a wedge, whose tip stays as it was drawn.
    if (Distance(a_, b_) < kNothingMm && !std::ranges::all_of(samples, &Span::is_narrow)) return {};
    if (std::ranges::none_of(samples, [](const Span& s) { return s.gap >= kNothingMm; })) return {};

    std::vector<std::pair<Span, Span>> gaps;
    for (size_t i = 0; i < samples.size(); ++i) {
      if (!samples[i].IsToFill()) continue;
      const Span start = i == 0 ? first : LastToFill(samples[i], samples[i - 1]);
      while (i + 1 < samples.size() && samples[i + 1].IsToFill()) ++i;
      gaps.emplace_back(start,
                        i + 1 == samples.size() ? last : LastToFill(samples[i], samples[i + 1]));
    }
    return gaps;
  }

 private:
  double ShareOf(Point point) const {
    return Stretch(a_, a_.from, point).PathLength() / a_.PathLength();
  }

  Span SpanBetween(double share, Point from, Point to) const {
    const Point along = TangentAt(a_, from);
    const Point other = TangentAt(b_, to);
    const bool faces = Dot(along, other) < 0 && std::abs(Cross(along, other)) < kSteepestFacing;
    const double gap = Cross(to - from, along);
    return {share, from, to, gap, faces && (gap < 0 || Length(to - from) < widest_)};
  }

  Span SpanAt(double share) const {
    const Point from = a_.PointAt(share);
    return SpanBetween(share, from, NearestPoint(b_, from));
  }

  // Returns the span at this end of the second side, or at the first side's end if that is shorter.
  Span SpanOpposite(Point end) const {
    const Point from = NearestPoint(a_, end);
    const bool stops_short = from == a_.from || from == a_.to;
    return SpanBetween(ShareOf(from), from, stops_short ? NearestPoint(b_, from) : end);
  }

  Span LastToFill(Span inside, Span outside) const {
    while (std::abs(outside.share - inside.share) * a_.PathLength() > kNothingMm) {
      const Span middle = SpanAt((inside.share + outside.share) / 2);
      (middle.IsToFill() ? inside : outside) = middle;
    }
    return inside;
  }

  const Edge& a_;
  const Edge& b_;
  double widest_;
};

// Returns the sides of each solid, with its material to their left.
std::vector<Loop> SidesBySolid(const std::vector<Side>& sides) {
  std::vector<Loop> solids;
  for (const Side& side : sides) {
    if (side.gain.solids == 0) continue;
    solids.resize(std::max(solids.size(), side.figure + 1));
    solids[side.figure].push_back(side.gain.solids > 0 ? side.edge : Reversed(side.edge));
  }
  return solids;
}

// Returns where the lines or circles of two edges cross, by Newton's method from a nearby point.
Point CrossingNear(Point point, const Edge& a, const Edge& b) {
  const auto onto = [](const Edge& edge, Point near) {
    return edge.IsArc() ? edge.centre + Unit(near - edge.centre) * edge.radius : edge.from;
  };
  if (!a.IsArc() && !b.IsArc()) return point;
  for (int step = 0; step < 3; ++step) {
    const Point on_a = onto(a, point);
    const Point on_b = onto(b, point);
    const Point along_a = TangentAt(a, on_a);
    const Point along_b = TangentAt(b, on_b);
    point = on_a + along_a * (Cross(on_b - on_a, along_b) / Cross(along_a, along_b));
  }
  return point;
}

// Returns where the neighbours of a side would meet if each were extended, if that is close by.
std::optional<Point> CornerPast(const Edge& before, const Edge& after, double widest_gap) {
  const Point in = TangentAt(before, before.to);
  const Point out = TangentAt(after, after.from);
  const double onward = Cross(after.from - before.to, out) / Cross(in, out);
  const Point corner = before.to + in * onward;
  const double backward = Dot(after.from - corner, out);
  const bool is_close = std::abs(Cross(in, out)) > 2 * kSteepestFacing &&
                        std::max(std::abs(onward), std::abs(backward)) < kGapsToCorner * widest_gap;
  if (!is_close || -onward > before.PathLength() / 3 || -backward > after.PathLength() / 3) {
    return std::nullopt;
  }
  const Point crossing = CrossingNear(corner, before, after);
  return Length(crossing - corner) < widest_gap ? std::optional(crossing) : std::nullopt;
}

void MoveEnd(Edge& edge, Point to) {
  const Point spoke = edge.to - edge.centre;
  const Point new_spoke = to - edge.centre;
  if (edge.IsArc()) edge.sweep += AngleFrom(spoke, new_spoke);
  edge.to = to;
}

void MoveStart(Edge& edge, Point to) {
  edge = Reversed(edge);
  MoveEnd(edge, to);
  edge = Reversed(edge);
}

// Shrinks one side, or two that follow each other, to the corner that their neighbours make.
bool CloseToCorner(Ring& ring, size_t first, size_t last, double widest_gap) {
  Side& before = ring[(first + ring.size() - 1) % ring.size()];
  Side& after = ring[(last + 1) % ring.size()];
  const auto is_true_side = [](const Side& side) {
    return !side.spans_gap && side.edge.PathLength() >= kNothingMm;
  };
  if (!is_true_side(before) || !is_true_side(after)) return false;
  const std::optional<Point> corner = CornerPast(before.edge, after.edge, widest_gap);
  if (!corner) return false;
  MoveEnd(before.edge, *corner);
  MoveStart(after.edge, *corner);
  ring[first].edge = ring[last].edge = {*corner, *corner};
  return true;
}

}  // namespace

double WidestGap(const Box& around_solids) {
  const Point size = around_solids.Size();
  // Numbers typed to two decimals can leave a gap of exactly 0.01 mm, which must be filled too.
  constexpr double kRoundingAllowance = 1 + 1e-6;
  return std::min(kWidestGapMm, std::max(size.x, size.y) / 1000) * kRoundingAllowance;
}

std::vector<Side> GapFillers(const std::vector<Side>& sides, double widest_gap,
                             const Checkpoint& checkpoint) {
  const std::vector<Loop> solids = SidesBySolid(sides);
  if (solids.size() < 2) return {};
  const EdgeTree tree(solids);
  std::vector<Side> fillers;
  size_t count = 0;
  for (size_t solid = 0; solid < solids.size(); ++solid) {
    for (const Edge& own : solids[solid]) {
      checkpoint();
      const auto fill = [&](const EdgeTree::Item& item) {
        const Edge& other = *item.edge;
        if (item.loop < solid || Distance(own, other) >= widest_gap) return;
        for (const auto& [first, last] : Facing(own, other, widest_gap).Gaps()) {
          if (++count > kMostCrossings) {
            throw TooIntricate(
                fmt::format("have sides that all but meet more than {} times, such as",
                            kMostCrossings),
                first.from);
          }
          constexpr Cover kSolid{.solids = 1};
          fillers.insert(fillers.end(),
                         {{Stretch(Reversed(own), last.from, first.from), solid, kSolid},
                          {{first.from, first.to}, item.loop, kSolid, true},
                          {Stretch(Reversed(other), first.to, last.to), item.loop, kSolid},
                          {{last.to, last.from}, item.loop, kSolid, true}});
        }
      };
      tree.ForEachNear(own, widest_gap, fill, solid);
    }
  }
  return fillers;
}

Ring WithoutGapMouths(Ring ring, double widest_gap) {
  if (std::ranges::none_of(ring, &Side::spans_gap)) return ring;
  const Loop loop = LoopOf(ring);
  if (const double area = MomentsOf(loop).area;
      area < 0 && -2 * area / Perimeter(loop) < widest_gap) {
    return {};
  }
  const auto is_scrap = [&](size_t i) { return ring[i].edge.PathLength() < 2 * widest_gap; };
  for (size_t i = 0; i < ring.size(); ++i) {
    if (!ring[i].spans_gap) continue;
    // Where the faces end unevenly, as in a mitre, a bit of the longer one is part of the mouth.
    const size_t previous = (i + ring.size() - 1) % ring.size();
    const size_t next = (i + 1) % ring.size();
    if (is_scrap(previous) && CloseToCorner(ring, previous, i, widest_gap)) continue;
    if (is_scrap(next) && CloseToCorner(ring, i, next, widest_gap)) continue;
    CloseToCorner(ring, i, i, widest_gap);
  }
  return Simplified(ring);
}

}  // namespace mechc::custom

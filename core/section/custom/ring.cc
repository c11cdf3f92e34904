#include "core/section/custom/ring.h"

#include <algorithm>
#include <deque>
#include <optional>

#include "core/geometry/distance.h"
#include "core/geometry/moments.h"

namespace mechc::custom {
namespace {

// Returns whether two lines run straight on, or straight back. The points of a finely drawn curve
// are almost in line too, so the angle between the lines is tested as well.
bool AreInLine(const Edge& before, const Edge& after) {
  constexpr double kLeastTurn = 1e-5;
  const double in = before.PathLength();
  const double out = after.PathLength();
  const double twice_area = std::abs(Cross(before.to - before.from, after.to - after.from));
  return twice_area < std::min(kNothingMm * (in + out), kLeastTurn * in * out);
}

// Returns the two sides as one, unless there is a corner or a change of curve between them.
std::optional<Side> Joined(const Side& before, Side after) {
  const Edge& first = before.edge;
  Edge& second = after.edge;
  if (first.PathLength() >= kNothingMm) {
    const bool are_lines = !first.IsArc() && !second.IsArc();
    if (are_lines ? !AreInLine(first, second) : !AreOnOneCircle(first, second)) return std::nullopt;
    if (first.PathLength() >= second.PathLength()) after.figure = before.figure;
    after.spans_gap = after.spans_gap && before.spans_gap;
    second.sweep += first.sweep;
    if (!second.IsArc()) second = {second.from, second.to};
  } else if (AreOnOneCircle(first, second)) {
    second.sweep += first.sweep;
  }
  second.from = first.from;
  return after;
}

bool IsSliver(const Loop& loop) {
  return std::abs(MomentsOf(loop).area) < kNothingMm * Perimeter(loop) / 2;
}

}  // namespace

Ring RingOf(const Path& path, size_t figure) {
  return Mapped(path, [figure](const Edge& edge) { return Side{edge, figure}; });
}

Path PathOf(const Ring& ring) { return Mapped(ring, &Side::edge); }

Loop LoopOf(const Ring& ring) { return WithShortArcs(PathOf(ring)); }

std::vector<Loop> LoopsOf(const std::vector<Ring>& rings) { return Mapped(rings, LoopOf); }

Ring ReversedRing(Ring ring) {
  std::ranges::reverse(ring);
  for (Side& side : ring) side.edge = Reversed(side.edge);
  return ring;
}

Ring Simplified(const Ring& ring) {
  std::deque<Side> sides(ring.begin(), ring.end());
  // The loop goes round the ring until it has passed every corner without dropping one.
  for (size_t passed = 0; passed < sides.size() && sides.size() >= 2;) {
    if (const std::optional<Side> joined = Joined(sides.back(), sides.front())) {
      sides.front() = *joined;
      sides.pop_back();
      passed = 0;
    } else {
      sides.push_back(sides.front());
      sides.pop_front();
      ++passed;
    }
  }
  Ring kept(sides.begin(), sides.end());
  if (kept.size() == 1 && std::abs(kept[0].edge.sweep) > kWholeTurn / 2) {
    Edge& circle = kept[0].edge;
    circle = WholeCircle(circle.centre, circle.radius, circle.sweep);
  } else if (kept.size() == 1 || (kept.size() == 2 && IsSliver(LoopOf(kept)))) {
    return {};
  }
  const auto start = [](const Side& side) { return side.edge.from; };
  std::ranges::rotate(kept, std::ranges::min_element(kept, {}, start));
  return kept;
}

size_t DrawnBy(const Ring& ring, Point place) {
  // Where sides meet, the last figure is chosen, since it was drawn to meet the others.
  std::pair<double, size_t> best{kNoDistance, 0};
  for (const Side& side : ring) {
    for (const Edge& edge : WithShortArcs({&side.edge, 1})) {
      const double distance = Distance(place, edge);
      const bool is_as_near = std::abs(distance - best.first) <= 2 * kNothingMm;
      if (is_as_near ? side.figure > best.second : distance < best.first) {
        best = {distance, side.figure};
      }
    }
  }
  return best.second;
}

}  // namespace mechc::custom

#include "core/geometry/touching.h"

#include <algorithm>

#include "core/geometry/arcs.h"
#include "core/geometry/distance.h"

namespace mechc {
namespace {

// Returns where two consecutive edges cross apart from their joint. One must be an arc to do so.
std::optional<Point> SecondCrossing(const Edge& before, const Edge& after) {
  const Point joint = after.from;
  const Point in = TangentAt(before, joint);
  const Point out = TangentAt(after, joint);
  const double k_in = Curvature(before);
  const double k_out = Curvature(after);
  const Point common_chord = in * k_out - out * k_in;
  if (common_chord == Point{} || AreOnOneCircle(before, after)) return std::nullopt;

  const Point along = Unit(common_chord);
  const double length = std::abs(k_in) > std::abs(k_out) ? 2 * Cross(in, along) / k_in
                                                         : 2 * Cross(out, along) / k_out;
  const Point place = joint + along * length;
  const double width = length * length * (std::abs(k_in) + std::abs(k_out)) / 8;
  const bool is_other_joint = after.to == before.from && Length(place - after.to) < kNothingMm;
  if (width < kNothingMm || is_other_joint) return std::nullopt;
  if (std::max(Distance(place, before), Distance(place, after)) >= kNothingMm) return std::nullopt;
  return place;
}

std::optional<Point> SecondCrossing(const Loop& loop, size_t a, size_t b) {
  if ((a + 1) % loop.size() == b) return SecondCrossing(loop[a], loop[b]);
  if ((b + 1) % loop.size() == a) return SecondCrossing(loop[b], loop[a]);
  return std::nullopt;
}

}  // namespace

void ForEachTouch(const Loop& loop, const Checkpoint& checkpoint,
                  absl::FunctionRef<bool(size_t edge, size_t other)> visit) {
  std::vector<double> starts{0};
  for (const Edge& edge : loop) starts.push_back(starts.back() + edge.PathLength());
  const auto touch = [&](size_t a, size_t b) {
    const auto [first, second] = std::minmax(a, b);
    const double path_between = std::min(starts[second] - starts[first + 1],
                                         starts.back() - starts[second + 1] + starts[first]);
    constexpr double kDetour = 1000;
    if (path_between <= 0) return SecondCrossing(loop, a, b).has_value();
    return Distance(loop[a], loop[b]) < std::min(kNothingMm, path_between / kDetour);
  };

  const EdgeTree tree({&loop, 1});
  for (size_t edge = 0; edge < loop.size(); ++edge) {
    checkpoint();
    const auto touches = [&](const EdgeTree::Item& item) { return touch(edge, item.index); };
    const std::optional<EdgeTree::Item> other = tree.FindNear(loop[edge], kNothingMm, touches);
    if (other && !visit(edge, other->index)) return;
  }
}

std::optional<Point> WhereTouchesItself(const Loop& loop, const Checkpoint& checkpoint) {
  std::optional<Point> place;
  ForEachTouch(loop, checkpoint, [&](size_t edge, size_t other) {
    place = SecondCrossing(loop, edge, other).value_or(NearestPlace(loop[edge], loop[other]));
    return false;
  });
  return place;
}

void RequireNoSlivers(const Loop& loop, double shortest) {
  for (const Edge& edge : loop) {
    if (edge.PathLength() < shortest)
      throw TooIntricate("has an edge too short for CAD", edge.from);
  }
}

}  // namespace mechc

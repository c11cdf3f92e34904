#include "core/section/custom/one_body.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/geometry/distance.h"
#include "core/geometry/moments.h"
#include "core/geometry/touching.h"
#include "core/section/custom/weld.h"

namespace mechc::custom {
namespace {

// Blames the smallest body, where it comes nearest to the rest.
Violation SeveralBodies(const Drawing& drawing, const std::vector<Ring>& rings,
                        const std::vector<Loop>& loops, size_t smallest, size_t bodies) {
  const EdgeTree tree(loops);
  double gap = kNoDistance;
  const Edge* own = &loops[smallest].front();
  EdgeTree::Item other{own, smallest, 0};
  for (const Edge& edge : loops[smallest]) {
    const auto measure = [&](const EdgeTree::Item& item) {
      const double distance = Distance(edge, *item.edge);
      if (distance < gap) std::tie(gap, own, other) = std::tuple(distance, &edge, item);
    };
    tree.ForEachNear(edge, gap, measure, smallest);
  }
  const Point place = NearestPlace(*own, *other.edge);
  const size_t figure = DrawnBy(rings[smallest], place);
  const bool may_be_composite = gap >= kNothingMm && drawing.channels.empty();
  return FaultAt(
      drawing.Path(figure), Reason::kSeveralBodies,
      drawing.IsVoid(figure) ? "cuts off a body" : "is not joined to the rest", place,
      fmt::format(", {}; the section has {} bodies but must be one{}",
                  gap < kNothingMm ? "where they share only a point"
                                   : fmt::format("by a gap of {:g} mm", gap),
                  bodies, may_be_composite ? ", unless each solid names a material" : ""));
}

Violation Empty(const Drawing& drawing) {
  size_t first = 0;
  while (drawing.IsVoid(first)) ++first;
  const Point place = first < drawing.polygons.size()
                          ? drawing.polygons[first][0].at
                          : drawing.circles[first - drawing.polygons.size()].centre;
  return FaultAt(drawing.Path(first), Reason::kEmptySection, "has nothing left", place,
                 ", nor has any other solid, once the voids are taken away");
}

// Bodies whose arcs graze each other overlap slightly, and share a ring. This splits the first two.
void PartGrazingBodies(std::vector<Ring>& rings) {
  const auto is_body = [](const Ring& ring) { return MomentsOf(LoopOf(ring)).area > 0; };
  for (size_t i = 0; i < rings.size(); ++i) {
    Welds welds;
    std::map<Point, size_t> visits;
    for (size_t side = 0; side < rings[i].size(); ++side) {
      const auto [first, is_new] = visits.emplace(welds.Add(rings[i][side].edge.from), side);
      if (is_new) continue;
      Ring rest = rings[i];
      const auto start = rest.begin() + static_cast<ptrdiff_t>(first->second);
      const auto end = rest.begin() + static_cast<ptrdiff_t>(side);
      Ring lobe(start, end);
      rest.erase(start, end);
      if (!is_body(lobe) || !is_body(rest)) break;
      rings[i] = std::move(lobe);
      rings.push_back(std::move(rest));
      return;
    }
  }
}

}  // namespace

void CheckIsOneBody(const Drawing& drawing, std::vector<Ring>& rings, Rejection& rejection,
                    const Checkpoint& checkpoint) {
  PartGrazingBodies(rings);
  std::vector<Loop> loops;
  // The key is the area. Among equals, the last drawn is first.
  std::multimap<double, size_t> bodies;
  for (const Ring& ring : rings) {
    const double area = MomentsOf(loops.emplace_back(LoopOf(ring))).area;
    if (area > 0) bodies.emplace_hint(bodies.lower_bound(area), area, loops.size() - 1);
  }
  if (bodies.empty()) return rejection.Add(Empty(drawing));
  const size_t smallest = bodies.begin()->second;
  if (bodies.size() > 1) {
    // The body's own holes are left out, since they may be nearer to it than any other body is.
    std::vector<Loop> others = loops;
    for (size_t i = 0; i < loops.size(); ++i) {
      checkpoint();
      if (MomentsOf(loops[i]).area < 0 && Encloses(loops[smallest], loops[i][0].from))
        others[i].clear();
    }
    return rejection.Add(SeveralBodies(drawing, rings, others, smallest, bodies.size()));
  }

  for (size_t i = 0; i < rings.size(); ++i) {
    const std::optional<Point> place = WhereTouchesItself(loops[i], checkpoint);
    if (!place) continue;
    rejection.Add(FaultAt(drawing.Path(DrawnBy(rings[i], *place)), Reason::kWallTooThin,
                          "leaves the material only a point wide", *place));
  }
  const auto outline = rings.begin() + static_cast<ptrdiff_t>(smallest);
  std::rotate(rings.begin(), outline, outline + 1);
}

}  // namespace mechc::custom

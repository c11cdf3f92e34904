#include "core/section/composite/bodies.h"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "core/geometry/distance.h"
#include "core/geometry/moments.h"
#include "core/geometry/touching.h"

namespace mechc::custom {
namespace {

std::optional<Violation> FindPointContact(const Drawing& drawing, const std::vector<Ring>& rings,
                                          const std::vector<Loop>& loops, const EdgeTree& tree,
                                          const Checkpoint& checkpoint) {
  for (size_t i = loops.size(); i-- > 0;) {
    for (const Edge& edge : loops[i]) {
      checkpoint();
      const auto touches = [&](const auto& item) {
        return Distance(edge, *item.edge) < kNothingMm;
      };
      const auto other = tree.FindNear(edge, kNothingMm, touches, i);
      if (!other) continue;
      const Point place = NearestPlace(edge, *other->edge);
      return FaultAt(drawing.Path(DrawnBy(rings[i], place)), Reason::kSeveralBodies,
                     fmt::format("leaves two bodies that share only a point, beside {},",
                                 drawing.Path(DrawnBy(rings[other->loop], place))),
                     place, "; move them apart, or join them along a side");
    }
    if (const std::optional<Point> place = WhereTouchesItself(loops[i], checkpoint)) {
      return FaultAt(drawing.Path(DrawnBy(rings[i], *place)), Reason::kWallTooThin,
                     "leaves the material only a point wide", *place);
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<SharpShape> BodiesOf(const Drawing& drawing, const SharpShape& shape,
                                 Rejection& rejection, const Checkpoint& checkpoint) {
  const std::vector<Loop> loops = LoopsOf(shape.rings);
  const EdgeTree tree(loops);
  if (auto contact = FindPointContact(drawing, shape.rings, loops, tree, checkpoint)) {
    rejection.Add(*std::move(contact));
    return {};
  }

  // A bore is smaller than its body's outline, and so comes after it.
  const auto areas = Mapped(loops, [](const Loop& loop) { return MomentsOf(loop).area; });
  const auto size_of = [&](size_t ring) { return std::abs(areas[ring]); };
  std::vector<size_t> order(loops.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), size_of);

  std::vector<SharpShape> bodies;
  std::vector<std::pair<size_t, size_t>> homes(loops.size());  // Each is a body, and a ring of it.
  for (const size_t ring : order) {
    checkpoint();
    size_t body = bodies.size();
    if (areas[ring] > 0) {
      bodies.emplace_back();
    } else {
      const std::vector<size_t> around = tree.LoopsAround(ring);
      if (around.empty()) throw std::logic_error("a bore of a composite lies in no body");
      body = homes[std::ranges::min(around, {}, size_of)].first;
    }
    homes[ring] = {body, bodies[body].rings.size()};
    bodies[body].rings.push_back(shape.rings[ring]);
  }
  for (const auto& [corner, radius] : shape.radii) {
    const auto [body, ring] = homes[corner.ring];
    bodies[body].radii.emplace(Corner{ring, corner.side}, radius);
  }
  return bodies;
}

}  // namespace mechc::custom

#include "core/section/custom/apart.h"

#include <algorithm>

#include "core/geometry/distance.h"
#include "core/geometry/edge_tree.h"
#include "core/geometry/fillets.h"

namespace mechc::custom {
namespace {

// Returns whether a point is inside a counter-clockwise loop. `nearest` is the edge nearest to it.
bool IsInside(Point point, const Loop& loop, size_t nearest) {
  const Edge& edge = loop[nearest];
  const Point foot = NearestPoint(edge, point);
  double turn = 0;
  if (foot == edge.from) turn = TurnBetween(loop[(nearest + loop.size() - 1) % loop.size()], edge);
  if (foot == edge.to) turn = TurnBetween(edge, loop[(nearest + 1) % loop.size()]);
  return turn != 0 ? turn < 0 : Cross(TangentAt(edge, foot), point - foot) > 0;
}

// Returns the cover just outside each figure. Figures are taken from left to right, so any that
// encloses a figure comes before it. The cover is that on the near side of the nearest earlier one.
std::vector<Cover> CoversOutside(const Drawing& drawing, const std::vector<Loop>& loops,
                                 const EdgeTree& tree, const Checkpoint& checkpoint) {
  std::vector<std::pair<double, size_t>> from_the_left;
  from_the_left.reserve(loops.size());
  for (const Loop& loop : loops)
    from_the_left.emplace_back(Bounds(loop).min.x, from_the_left.size());
  std::ranges::sort(from_the_left);

  std::vector<Cover> outside(loops.size());
  std::vector<bool> is_known(loops.size());
  for (const auto& [left, figure] : from_the_left) {
    checkpoint();
    const Point start = loops[figure].front().from;
    double reach = kNoDistance;
    std::optional<EdgeTree::Item> nearest;
    const auto visit = [&](const EdgeTree::Item& item) {
      if (!is_known[item.loop] || Distance(start, *item.edge) >= reach) return;
      reach = Distance(start, *item.edge);
      nearest = item;
    };
    tree.ForEachNear({start, start}, reach, visit, figure);
    is_known[figure] = true;
    if (!nearest) continue;
    const bool is_inside = IsInside(start, loops[nearest->loop], nearest->index);
    outside[figure] =
        outside[nearest->loop] + (is_inside ? drawing.CoverOf(nearest->loop) : Cover{});
  }
  return outside;
}

}  // namespace

std::optional<std::vector<Ring>> RingsIfApart(const Drawing& drawing,
                                              const std::vector<Ring>& figures,
                                              const std::vector<Loop>& loops, double apart,
                                              const Checkpoint& checkpoint) {
  const EdgeTree tree(loops);
  for (size_t figure = 0; figure < figures.size(); ++figure) {
    checkpoint();
    if (tree.ComesWithin(apart, loops[figure], figure)) return std::nullopt;
  }
  const std::vector<Cover> outside = CoversOutside(drawing, loops, tree, checkpoint);
  std::vector<Ring> rings;
  for (size_t figure = 0; figure < figures.size(); ++figure) {
    const bool holds_material = (outside[figure] + drawing.CoverOf(figure)).IsMaterial();
    if (holds_material == outside[figure].IsMaterial()) continue;
    rings.push_back(holds_material ? figures[figure] : ReversedRing(figures[figure]));
  }
  return rings;
}

}  // namespace mechc::custom

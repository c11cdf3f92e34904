#include "core/section/custom/entanglement.h"

#include <algorithm>

#include "core/geometry/distance.h"

namespace mechc::custom {
namespace {

struct RoundedCorner {
  Corner corner;
  Spandrel spandrel;
  bool takes_material;
};

std::vector<RoundedCorner> RoundedCornersOf(const Drawing& drawing, const Corners& corners,
                                            const Corners::Settings& settings,
                                            const Corners::Rounded& rounded) {
  std::vector<RoundedCorner> found;
  for (size_t figure = 0; figure < rounded.arcs.size(); ++figure) {
    for (size_t edge = 0; edge < rounded.arcs[figure].size(); ++edge) {
      const std::optional<Corners::Arc>& arc = rounded.arcs[figure][edge];
      if (!arc || (!found.empty() && found.back().corner == arc->corner)) continue;
      const bool is_convex = rounded.loops[figure][edge].sweep > 0;
      found.push_back(
          {arc->corner, corners.SpandrelOf(*arc, settings), is_convex != drawing.IsVoid(figure)});
    }
  }
  return found;
}

// Returns whether another figure lies between a corner and its fillet. A void that the fillet would
// cut off does not count, so that the radius is rejected later.
bool HoldsAnother(const RoundedCorner& rounded, const EdgeTree& tree, const Drawing& drawing) {
  const Spandrel& spandrel = rounded.spandrel;
  const double depth = spandrel.Depth();
  const auto is_held = [&](const EdgeTree::Item& other) {
    if (other.index != 0 || (rounded.takes_material && drawing.IsVoid(other.loop))) return false;
    return spandrel.Holds(other.edge->from);
  };
  return std::ranges::any_of(spandrel.arc, [&](const Edge& arc) {
    return tree.FindNear(arc, depth, is_held, rounded.corner.ring).has_value();
  });
}

}  // namespace

std::set<Corner> EntangledCorners(const Drawing& drawing, const std::vector<Ring>& figures,
                                  const Corners& corners, double reach,
                                  const Checkpoint& checkpoint) {
  const Corners::Settings settings = corners.Fit().settings;
  const Corners::Rounded rounded = corners.Round(settings);
  const std::vector<RoundedCorner> all = RoundedCornersOf(drawing, corners, settings, rounded);
  const std::vector<Loop> sharp_loops = LoopsOf(figures);
  const EdgeTree sharp_tree(sharp_loops);
  const EdgeTree rounded_tree(rounded.loops);

  std::vector<size_t> to_spread;
  std::vector<Loop> clear_legs(all.size());
  for (size_t i = 0; i < all.size(); ++i) {
    checkpoint();
    const auto& [corner, spandrel, takes_material] = all[i];
    if (sharp_tree.ComesWithin(reach, spandrel.legs, corner.ring) ||
        rounded_tree.ComesWithin(reach, spandrel.arc, corner.ring) ||
        HoldsAnother(all[i], rounded_tree, drawing)) {
      to_spread.push_back(i);
    } else {
      clear_legs[i] = spandrel.legs;
    }
  }

  // A corner is entangled too if, left sharp, it would meet the fillet of an entangled corner.
  std::set<Corner> entangled;
  const EdgeTree clear_tree(clear_legs);
  while (!to_spread.empty()) {
    checkpoint();
    const RoundedCorner& next = all[to_spread.back()];
    to_spread.pop_back();
    if (!entangled.insert(next.corner).second) continue;
    for (const Edge& arc : next.spandrel.arc) {
      clear_tree.ForEachNear(arc, reach, [&](const EdgeTree::Item& leg) {
        if (!entangled.contains(all[leg.loop].corner) && Distance(arc, *leg.edge) < reach) {
          to_spread.push_back(leg.loop);
        }
      });
    }
  }
  return entangled;
}

}  // namespace mechc::custom

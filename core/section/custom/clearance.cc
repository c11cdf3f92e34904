#include "core/section/custom/clearance.h"

#include <algorithm>

#include "core/geometry/touching.h"

namespace mechc::custom {
namespace {

void MeasureWall(const EdgeTree::Item& item, const EdgeTree& tree, double min_wall,
                 Clearance& clearance) {
  const double too_thin = min_wall - kToleranceMm;
  Clash nearest{item, item, std::max(too_thin, clearance.least_wall)};
  // Most walls are equally thick, so ignoring gains that are only rounding saves much work.
  const auto search_reach = [&] { return std::max(nearest.distance - kLeastGainMm, 0.0); };
  double reach = search_reach();
  const auto measure = [&](const EdgeTree::Item& other) {
    const double distance = Distance(*item.edge, *other.edge);
    if (distance < nearest.distance) nearest = {item, other, distance};
    reach = search_reach();
  };
  tree.ForEachNear(*item.edge, reach, measure, item.loop);
  clearance.least_wall = std::min(clearance.least_wall, nearest.distance);
  if (nearest.distance < too_thin) clearance.thin_walls.push_back(nearest);
}

bool CutsOffAnotherLoop(const EdgeTree::Item& arc, const Spandrel& spandrel,
                        const EdgeTree& starts) {
  const auto is_cut_off = [&](const auto& start) { return spandrel.Holds(start.edge->from); };
  return starts.FindNear(*arc.edge, spandrel.Depth(), is_cut_off, arc.loop).has_value();
}

// Channels are all one size, so one cannot lie inside another without crossing it.
std::optional<Stray> Strayed(const std::vector<Loop>& loops, size_t channel, size_t first_channel,
                             const EdgeTree& tree, const EdgeTree& starts) {
  std::vector<size_t> around = tree.LoopsAround(channel);
  std::erase_if(around, [&](size_t loop) { return loop >= first_channel; });
  if (around != std::vector<size_t>{0}) return Stray{channel, std::nullopt};

  const Loop& sides = loops[channel];
  const auto is_enclosed_bore = [&](const EdgeTree::Item& start) {
    return start.loop < first_channel && Encloses(sides, start.edge->from);
  };
  const auto bore = starts.FindNear(sides[0], sides[1].PathLength(), is_enclosed_bore, channel);
  if (bore) return Stray{channel, bore->edge->from};
  return std::nullopt;
}

}  // namespace

Clearance MeasureClearance(const std::vector<Loop>& loops, size_t first_channel, double min_wall,
                           SpandrelOf spandrel_of, const Checkpoint& checkpoint) {
  Clearance clearance;
  const EdgeTree tree(loops);
  // A loop that crosses nothing lies where its start does, so the starts have a tree of their own.
  const auto start_of = [](const Loop& loop) { return Loop{{loop[0].from, loop[0].from}}; };
  const std::vector<Loop> start_points = Mapped(loops, start_of);
  const EdgeTree starts(start_points);
  for (size_t loop = 0; loop < loops.size(); ++loop) {
    const auto item = [&](size_t edge) { return EdgeTree::Item{&loops[loop][edge], loop, edge}; };
    for (size_t edge = 0; edge < loops[loop].size(); ++edge) {
      checkpoint();
      MeasureWall(item(edge), tree, min_wall, clearance);
      if (loops.size() == 1 || loops[loop][edge].sweep <= 0) continue;
      const std::optional<Spandrel> spandrel = spandrel_of(item(edge));
      if (spandrel && CutsOffAnotherLoop(item(edge), *spandrel, starts)) {
        clearance.overcutting_arcs.push_back(item(edge));
      }
    }
    // Only the fillets can touch, since the rest is part of a sharp loop that was checked already.
    if (std::ranges::any_of(loops[loop], &Edge::IsArc)) {
      ForEachTouch(loops[loop], checkpoint, [&](size_t edge, size_t /*other*/) {
        if (spandrel_of(item(edge))) clearance.touches.push_back(item(edge));
        return true;
      });
    }
    if (loop < first_channel) continue;
    if (const std::optional<Stray> stray = Strayed(loops, loop, first_channel, tree, starts)) {
      clearance.strays.push_back(*stray);
    }
  }
  return clearance;
}

}  // namespace mechc::custom

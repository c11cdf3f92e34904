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

// This class indexes the start of each loop. A loop that crosses nothing lies where its start does.
class Starts {
 public:
  explicit Starts(const std::vector<Loop>& loops) : points_(PointsOf(loops)), tree_(points_) {}

  // Returns the first start of another loop that is within `reach` of the edge and passes `test`.
  std::optional<Point> Find(const EdgeTree::Item& near, double reach,
                            absl::FunctionRef<bool(size_t loop, Point start)> test) const {
    std::optional<Point> found;
    const auto visit = [&](const EdgeTree::Item& start) {
      if (!test(start.loop, start.edge->from)) return;
      found = start.edge->from;
      reach = 0;
    };
    tree_.ForEachNear(*near.edge, reach, visit, near.loop);
    return found;
  }

 private:
  static std::vector<Loop> PointsOf(const std::vector<Loop>& loops) {
    std::vector<Loop> points;
    points.reserve(loops.size());
    for (const Loop& loop : loops) points.push_back({{loop[0].from, loop[0].from}});
    return points;
  }

  std::vector<Loop> points_;
  EdgeTree tree_;
};

bool CutsOffAnotherLoop(const EdgeTree::Item& arc, const Spandrel& spandrel, const Starts& starts) {
  const auto is_cut_off = [&](size_t /*loop*/, Point start) { return spandrel.Holds(start); };
  return starts.Find(arc, spandrel.Depth(), is_cut_off).has_value();
}

// Channels are all one size, so one cannot lie inside another without crossing it.
std::optional<Stray> Strayed(const std::vector<Loop>& loops, size_t channel, size_t first_channel,
                             const EdgeTree& tree, const Starts& starts) {
  std::vector<size_t> around = tree.LoopsAround(channel);
  std::erase_if(around, [&](size_t loop) { return loop >= first_channel; });
  if (around != std::vector<size_t>{0}) return Stray{channel, std::nullopt};

  const Loop& sides = loops[channel];
  const std::optional<Point> bore = starts.Find(
      {sides.data(), channel, 0}, sides[1].PathLength(),
      [&](size_t loop, Point start) { return loop < first_channel && Encloses(sides, start); });
  if (bore) return Stray{channel, bore};
  return std::nullopt;
}

}  // namespace

Clearance MeasureClearance(const std::vector<Loop>& loops, size_t first_channel, double min_wall,
                           SpandrelOf spandrel_of, const Checkpoint& checkpoint) {
  Clearance clearance;
  const EdgeTree tree(loops);
  const Starts starts(loops);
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

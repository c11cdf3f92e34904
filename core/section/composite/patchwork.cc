#include "core/section/composite/patchwork.h"

#include <algorithm>
#include <map>
#include <numeric>

#include <fmt/format.h>

#include "core/geometry/moments.h"

namespace mechc::custom {
namespace {

// This maps each sheet to the number of times that it covers a place.
using SheetCounts = std::map<size_t, int>;

// Returns the position of the first side of each run of sides that coincide, and then their number.
std::vector<size_t> RunsOfSides(const std::vector<Side>& sides) {
  const auto key = [](const Edge& edge) { return std::tuple(edge.from, edge.to, edge.sweep); };
  std::vector<size_t> starts;
  for (size_t i = 0; i < sides.size(); ++i) {
    if (i == 0 || key(sides[i].edge) != key(sides[i - 1].edge)) starts.push_back(i);
  }
  starts.push_back(sides.size());
  return starts;
}

// Returns the counts on the right of a border, from those on its left.
SheetCounts CountsAcross(const Border& border, SheetCounts counts, const std::vector<Side>& sides,
                         const std::vector<size_t>& runs) {
  for (const auto& [run, runs_with] : border.sides) {
    for (size_t i = runs[run]; i < runs[run + 1]; ++i) {
      const int gain = sides[i].gain.solids + sides[i].gain.voids;
      int& count = counts[sides[i].figure];
      count += runs_with ? -gain : gain;
      if (count == 0) counts.erase(sides[i].figure);
    }
  }
  if (counts.size() > kMostSheetsOverAPatch) {
    throw TooIntricate(fmt::format("and voids lie more than {} deep", kMostSheetsOverAPatch),
                       border.edge.from);
  }
  return counts;
}

Patch PatchWithin(const Path& edges, const SheetCounts& counts) {
  Patch patch{.corner = std::ranges::min(edges, {}, &Edge::from).from};
  patch.is_sliver =
      std::abs(MomentsAbout(patch.corner, edges).area) <= kNothingMm * Perimeter(edges) / 2;
  for (const auto& [sheet, count] : counts) {
    if (count > 0) patch.sheets.push_back(sheet);
  }
  return patch;
}

}  // namespace

Patchwork::Patchwork(const std::vector<Side>& sides, const Checkpoint& checkpoint) {
  const std::vector<size_t> runs = RunsOfSides(sides);
  borders_ = BordersOf(
      Mapped(std::span(runs).first(runs.size() - 1), [&](size_t first) { return sides[first]; }));
  std::vector<std::vector<const Border*>> around;
  for (const Border& border : borders_) {
    around.resize(std::max(around.size(), border.patch + 1));
    around[border.patch].push_back(&border);
  }

  // The counts spread from the unbounded patch inward.
  std::vector<Patch> found(around.size());
  std::vector<bool> is_reached(around.size());
  std::vector<std::pair<size_t, SheetCounts>> to_visit{{0, {}}};
  is_reached[0] = true;
  while (!to_visit.empty()) {
    checkpoint();
    const auto [patch, counts] = std::move(to_visit.back());
    to_visit.pop_back();
    found[patch] = PatchWithin(Mapped(around[patch], &Border::edge), counts);
    for (const Border* border : around[patch]) {
      const size_t beyond = borders_[border->twin].patch;
      if (is_reached[beyond]) continue;
      is_reached[beyond] = true;
      to_visit.emplace_back(beyond, CountsAcross(*border, counts, sides, runs));
    }
  }

  std::vector<size_t> order(found.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {},
                    [&](size_t i) { return std::tie(found[i].corner, found[i].sheets); });
  std::vector<size_t> positions(found.size());
  for (const size_t patch : order) {
    positions[patch] = patches_.size();
    patches_.push_back(std::move(found[patch]));
  }
  for (Border& border : borders_) border.patch = positions[border.patch];
}

std::vector<Ring> Patchwork::RingsAround(
    absl::FunctionRef<std::optional<size_t>(size_t patch)> figure_of) const {
  const auto is_held = [&](size_t border) { return figure_of(borders_[border].patch).has_value(); };
  const auto ends = [](const Side& side) { return std::pair(side.edge.from, side.edge.to); };
  std::vector<bool> is_traced(borders_.size());
  std::vector<Ring> rings;
  for (size_t first = 0; first < borders_.size(); ++first) {
    if (is_traced[first] || !is_held(first) || is_held(borders_[first].twin)) continue;
    Ring ring;
    for (size_t at = first; !is_traced[at];) {
      is_traced[at] = true;
      ring.push_back({borders_[at].edge, figure_of(borders_[at].patch).value()});
      at = borders_[at].next;
      while (is_held(borders_[at].twin)) at = borders_[borders_[at].twin].next;
    }
    std::ranges::rotate(ring, std::ranges::min_element(ring, {}, ends));
    if (Ring kept = Simplified(ring); !kept.empty()) rings.push_back(std::move(kept));
  }
  std::ranges::sort(rings, {}, [&](const Ring& ring) { return ends(ring[0]); });
  return rings;
}

}  // namespace mechc::custom

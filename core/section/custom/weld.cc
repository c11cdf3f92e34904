#include "core/section/custom/weld.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/geometry/distance.h"
#include "core/geometry/edge_tree.h"

namespace mechc::custom {
namespace {

// Returns each side once, starting at its lesser end, with the summed cover of all that coincide.
std::vector<Side> Merged(std::vector<Side> sides, Coincident coincident) {
  for (Side& side : sides) {
    if (side.edge.from < side.edge.to) continue;
    side.edge = Reversed(side.edge);
    side.gain = Cover{} - side.gain;
  }
  std::ranges::sort(sides, {}, [](const Side& side) {
    return std::tuple(side.edge.from, side.edge.to, side.edge.sweep, side.figure);
  });
  const auto coincide = [](const Edge& a, const Edge& b) {
    return a.from == b.from && a.to == b.to && std::abs(Sagitta(a) - Sagitta(b)) < kNothingMm;
  };
  std::vector<Side> merged;
  for (Side side : sides) {
    const bool repeats = !merged.empty() && coincide(merged.back().edge, side.edge);
    if (repeats && coincident == Coincident::kKeep) {
      side.edge = merged.back().edge;
    } else if (repeats) {
      const Side& other = merged.back();
      side.gain = side.gain + other.gain;
      side.figure = std::max(side.figure, other.figure);
      side.spans_gap = side.spans_gap && other.spans_gap;
      if (std::abs(other.edge.sweep) < std::abs(side.edge.sweep)) side.edge = other.edge;
      merged.pop_back();
    }
    if (side.edge.from != side.edge.to && side.gain != Cover{}) merged.push_back(side);
  }
  return merged;
}

// The place is computed only for a fault.
void CountCrossing(size_t& count, absl::FunctionRef<Point()> place) {
  if (++count <= kMostCrossings) return;
  throw TooIntricate(
      fmt::format("and voids have sides that meet more than {} times, such as", kMostCrossings),
      place());
}

void RequireFewSidesAtEachPoint(const std::vector<Side>& sides) {
  std::map<Point, size_t> counts;
  for (const Side& side : sides) {
    for (const Point end : {side.edge.from, side.edge.to}) {
      if (++counts[end] <= kMostSidesAtAPoint) continue;
      throw TooIntricate(
          fmt::format("and voids have more than {} sides that end", kMostSidesAtAPoint), end);
    }
  }
}

bool Straddles(const Edge& edge, const Edge& line) {
  const Point along = line.to - line.from;
  return Cross(along, edge.from - line.from) * Cross(along, edge.to - line.from) < 0;
}

// Returns where the circle of an arc almost touches the line or the circle of another edge.
std::optional<Point> GrazingPoint(const Edge& arc, const Edge& other) {
  if (!other.IsArc()) {
    const Point along = TangentAt(other, other.from);
    const Point foot = other.from + along * Dot(arc.centre - other.from, along);
    if (std::abs(Length(foot - arc.centre) - arc.radius) < kNothingMm) return foot;
  } else if (Length(other.centre - arc.centre) >= kNothingMm) {
    const Point spoke = Unit(other.centre - arc.centre) * arc.radius;
    for (const Point place : {arc.centre + spoke, arc.centre - spoke}) {
      if (std::abs(Length(place - other.centre) - other.radius) < kNothingMm) return place;
    }
  }
  return std::nullopt;
}

// Adds a weld where two edges graze, unless an end of one already lies on the other.
void WeldGrazingPoints(const Path& edges, const EdgeTree& tree, Welds& welds,
                       const Checkpoint& checkpoint) {
  const auto lies_on = [](Point point, const Edge& edge) {
    return Distance(point, edge) < kNothingMm;
  };
  for (const Edge& arc : edges) {
    if (!arc.IsArc()) continue;
    checkpoint();
    tree.ForEachNear(arc, kNothingMm, [&](const EdgeTree::Item& item) {
      const Edge& other = *item.edge;
      const std::optional<Point> place = GrazingPoint(arc, other);
      if (place && lies_on(*place, arc) && lies_on(*place, other) && !lies_on(arc.from, other) &&
          !lies_on(arc.to, other) && !lies_on(other.from, arc) && !lies_on(other.to, arc)) {
        welds.Add(*place);
      }
    });
  }
}

std::vector<Side> SplitAtWelds(const std::vector<Side>& sides, const EdgeTree& tree,
                               const Welds& welds, size_t& crossings,
                               const Checkpoint& checkpoint) {
  std::vector<Polygon> stops(sides.size());
  for (const auto& entry : welds.points()) {
    checkpoint();
    const Point weld = entry.second;
    tree.ForEachNear({weld, weld}, kNothingMm, [&](const EdgeTree::Item& item) {
      const Edge& edge = *item.edge;
      if (weld == edge.from || weld == edge.to || Distance(weld, edge) >= kNothingMm) return;
      CountCrossing(crossings, [weld] { return weld; });
      stops[item.index].push_back(weld);
    });
  }

  std::vector<Side> pieces;
  for (size_t i = 0; i < sides.size(); ++i) {
    const Edge& whole = sides[i].edge;
    std::ranges::sort(stops[i], {},
                      [&](Point stop) { return Dot(stop - whole.from, whole.to - whole.from); });
    stops[i].push_back(whole.to);
    Point reached = whole.from;
    for (const Point stop : stops[i]) {
      pieces.emplace_back(sides[i]).edge = Stretch(whole, std::exchange(reached, stop), stop);
    }
  }
  return pieces;
}

void CountCrossings(const std::vector<Side>& sides, size_t& crossings,
                    const Checkpoint& checkpoint) {
  const Path edges = PathOf(sides);
  const EdgeTree tree({&edges, 1});
  for (const Edge& edge : edges) {
    checkpoint();
    // The ends are left out, since any number of sides may meet there. No other weld is that near.
    const double margin = kNothingMm / 4 / edge.PathLength();
    const Edge inner = edge.Between(margin, 1 - margin);
    tree.ForEachNear(inner, kToleranceMm, [&](const EdgeTree::Item& item) {
      const Edge& other = *item.edge;
      if (&other <= &edge) return;
      const bool crosses = edge.IsArc() || other.IsArc()
                               ? Distance(inner, other) < kToleranceMm
                               : Straddles(edge, other) && Straddles(other, edge);
      if (crosses) CountCrossing(crossings, [&] { return NearestPlace(edge, other); });
    });
  }
}

}  // namespace

Welds::Cell Welds::CellOf(Point point) {
  return {std::llround(point.x / kNothingMm), std::llround(point.y / kNothingMm)};
}

std::optional<Point> Welds::Find(Point point) const {
  const auto [x, y] = CellOf(point);
  std::optional<Point> nearest;
  for (const int64_t column : {x - 1, x, x + 1}) {
    const auto end = points_.upper_bound({column, y + 1});
    for (auto entry = points_.lower_bound({column, y - 1}); entry != end; ++entry) {
      const double to_beat = nearest ? Length(*nearest - point) : kNothingMm;
      if (Length(entry->second - point) < to_beat) nearest = entry->second;
    }
  }
  return nearest;
}

Point Welds::Add(Point point) {
  if (const std::optional<Point> weld = Find(point)) return *weld;
  return points_.emplace(CellOf(point), point)->second;
}

std::vector<Side> Welded(std::vector<Side> sides, const Checkpoint& checkpoint,
                         Coincident coincident) {
  Welds welds;
  for (Side& side : sides) {
    const Point from = welds.Add(side.edge.from);
    side.edge = Stretch(side.edge, from, welds.Add(side.edge.to));
  }
  sides = Merged(std::move(sides), coincident);
  RequireFewSidesAtEachPoint(sides);

  const Path edges = PathOf(sides);
  const EdgeTree tree({&edges, 1});
  WeldGrazingPoints(edges, tree, welds, checkpoint);
  size_t crossings = 0;
  sides = Merged(SplitAtWelds(sides, tree, welds, crossings, checkpoint), coincident);
  CountCrossings(sides, crossings, checkpoint);
  return sides;
}

}  // namespace mechc::custom

#include "worker/flat/arrangement.h"

#include <algorithm>

#include <absl/container/flat_hash_map.h>
#include <boost/pending/disjoint_sets.hpp>

#include "core/geometry/arcs.h"
#include "core/geometry/distance.h"
#include "core/geometry/edge_tree.h"
#include "worker/flat/crossings.h"
#include "worker/flat/declined.h"
#include "worker/kernel/box_tree.h"

namespace mechc::worker::flat {
namespace {

// These bounds keep the pass within a worker's memory and a few seconds.
constexpr size_t kMostVertices = 250'000;
constexpr size_t kMostCoveredBorders = 4'000'000;
constexpr std::string_view kTooManyCrossings = "crosses or covers too many other outlines";

// Borders that leave a vertex within this many radians of each other are told apart by their bend.
constexpr double kTangentAngle = 1e-6;

// Gives each point the number of the vertex that it is, adding vertices as they come.
class Welder {
 public:
  explicit Welder(std::vector<Point>& vertices) : vertices_(vertices) {}

  size_t VertexAt(Point point) {
    for (int64_t x = Tile(point.x - kApartMm); x <= Tile(point.x + kApartMm); ++x) {
      for (int64_t y = Tile(point.y - kApartMm); y <= Tile(point.y + kApartMm); ++y) {
        const auto tile = tiles_.find(std::pair(x, y));
        if (tile == tiles_.end()) continue;
        if (Length(vertices_[tile->second] - point) > kWeldMm) throw Declined(kNearMiss);
        return tile->second;
      }
    }
    if (vertices_.size() == kMostVertices) throw Declined(kTooManyCrossings);
    tiles_[{Tile(point.x), Tile(point.y)}] = vertices_.size();
    vertices_.push_back(point);
    return vertices_.size() - 1;
  }

 private:
  // Round numbers fall in the middle of a tile, so that most points need only their own.
  static int64_t Tile(double place) { return std::llround(place / (4 * kApartMm)); }

  std::vector<Point>& vertices_;
  absl::flat_hash_map<std::pair<int64_t, int64_t>, size_t> tiles_;
};

// Cuts outlines into borders, of which those that coincide are one.
class Cutter {
 public:
  Cutter(const std::vector<Loop>& outlines, Arrangement& map)
      : tree_(outlines), map_(map), welder_(map.vertices) {}

  void Cut(const Loop& outline, size_t place) {
    for (size_t i = 0; i < outline.size(); ++i) {
      const std::vector<Stop>& stops = StopsAlong(outline[i], place);
      for (size_t stop = 1; stop < stops.size(); ++stop) {
        const size_t border = BorderAlong(outline[i], stops[stop - 1].second, stops[stop].second);
        map_.footprints[place].rim.push_back({border, i});
      }
    }
  }

 private:
  using Stop = std::pair<double, size_t>;  // This is a distance from the start, and a vertex.

  const std::vector<Stop>& StopsAlong(const Edge& edge, size_t own_outline) {
    stops_.clear();
    const auto stop_at = [&](Point point) {
      const size_t vertex = welder_.VertexAt(point);
      stops_.emplace_back(Length(map_.vertices[vertex] - edge.from), vertex);
    };
    stop_at(edge.from);
    stop_at(edge.to);
    // The two edges of a pair are always given in one order, so both get the very same points.
    const auto meet = [&](const EdgeTree::Item& other) {
      std::ranges::for_each(
          other.loop < own_outline ? MeetingsOf(*other.edge, edge) : MeetingsOf(edge, *other.edge),
          stop_at);
    };
    tree_.ForEachNear(edge, kApartMm, meet, own_outline);
    std::ranges::sort(stops_);
    stops_.erase(std::ranges::unique(stops_).begin(), stops_.end());
    return stops_;
  }

  size_t BorderAlong(const Edge& edge, size_t from, size_t to) {
    Edge piece{map_.vertices[from], map_.vertices[to], edge.centre, edge.radius};
    if (edge.IsArc()) piece.sweep = AngleFrom(piece.from - edge.centre, piece.to - edge.centre);
    auto& between = by_ends_[{std::min(from, to), std::max(from, to)}];
    for (const size_t known : between) {
      const size_t border = map_.borders[known].from == from ? known : Twin(known);
      const Edge& other = map_.borders[border].edge;
      if (edge.IsArc() ? AreOnOneCircle(piece, other) : !other.IsArc()) return border;
      if (std::abs(Sagitta(piece) - Sagitta(other)) < kWeldMm) throw Declined(kNearMiss);
    }
    between.push_back(map_.borders.size());
    map_.borders.push_back({piece, TangentAt(edge, piece.from), from});
    map_.borders.push_back({Reversed(piece), -TangentAt(edge, piece.to), to});
    return between.back();
  }

  EdgeTree tree_;
  Arrangement& map_;
  Welder welder_;
  std::vector<Stop> stops_;
  absl::flat_hash_map<std::pair<size_t, size_t>, absl::InlinedVector<size_t, 2>> by_ends_;
};

using Fan = absl::InlinedVector<size_t, 4>;

void SortCounterClockwise(Fan& fan, const std::vector<Border>& borders) {
  // Angles count from a direction that no drawing is likely to use.
  const auto angle = [&](size_t i) { return AngleFrom({0.8191, 0.5737}, borders[i].way); };
  std::ranges::sort(fan, {}, angle);
  for (auto* run = fan.begin(); run != fan.end();) {
    auto* end = std::find_if(run, fan.end(), [&, first = angle(*run)](size_t i) {
      return angle(i) > first + kTangentAngle;
    });
    std::ranges::sort(run, end, {},
                      [&](size_t i) { return std::pair(Curvature(borders[i].edge), angle(i)); });
    run = end;
  }
}

bool Continues(const Border& next, const Border& back) {
  if (next.edge.IsArc() || back.edge.IsArc())
    return AreOnOneCircle(next.edge, back.edge) && next.edge.sweep * back.edge.sweep < 0;
  return Length(next.way + back.way) < kSameAngle;
}

void LinkRoundVertices(Arrangement& map) {
  std::vector<Border>& borders = map.borders;
  std::vector<Fan> fans(map.vertices.size());
  for (size_t i = 0; i < borders.size(); ++i) fans[borders[i].from].push_back(i);
  for (Fan& fan : fans) {
    if (fan.size() > 2) SortCounterClockwise(fan, borders);
    for (size_t i = 0; i < fan.size(); ++i) {
      borders[fan[(i + 1) % fan.size()]].beside = fan[i];
      for (const size_t next : fan) {
        if (Continues(borders[next], borders[fan[i]])) borders[Twin(fan[i])].onward = next;
      }
    }
  }
}

// The borders round a cell, or those round the outside of a connected group of outlines.
struct Cycle {
  Cell cell;
  Loop loop;
  size_t group;
};

// Euler's formula fails if the borders round any vertex are in the wrong order.
std::vector<Cycle> CyclesOf(const Arrangement& map) {
  boost::disjoint_sets_with_storage<> groups(map.vertices.size());
  for (size_t i = 0; i < map.borders.size(); i += 2)
    groups.union_set(map.borders[i].from, map.EndOf(i));
  std::vector<Cycle> cycles;
  std::vector<bool> is_traced(map.borders.size());
  size_t outsides = 0;
  for (size_t first = 0; first < map.borders.size(); ++first) {
    if (is_traced[first]) continue;
    auto& [cell, loop, group] = cycles.emplace_back();
    for (size_t i = first; !is_traced[i]; i = map.borders[Twin(i)].beside) {
      is_traced[i] = true;
      cell.borders.push_back(i);
      loop.push_back(map.borders[i].edge);
    }
    cell.moments = MomentsOf(loop);
    cell.moments.area = MomentsAbout(loop.front().from, loop).area;  // A sliver keeps its sign.
    cell.box = Bounds(loop);
    group = groups.find_set(map.borders[first].from);
    outsides += cell.moments.area < 0 ? 1 : 0;
  }
  if (map.vertices.size() + cycles.size() != map.borders.size() / 2 + 2 * outsides)
    throw Declined(kNearMiss);
  return cycles;
}

Bnd_Box KernelBox(const Box& box) {
  Bnd_Box flat;
  flat.Update(box.min.x, box.min.y, 0, box.max.x, box.max.y, 0);
  return flat;
}

// The outside of each group of outlines is a hole in the smallest cell of another that is round it.
void FormCells(Arrangement& map) {
  std::vector<Cycle> cycles = CyclesOf(map);
  std::vector<const Cycle*> insides;
  map.cells.resize(1);
  for (const Cycle& cycle : cycles) {
    if (cycle.cell.moments.area < 0) continue;
    insides.push_back(&cycle);
    map.cells.push_back(cycle.cell);
  }
  const BoxTree tree(Mapped(insides, [](const Cycle* each) { return KernelBox(each->cell.box); }));
  for (const auto& [hole, loop, group] : cycles) {
    if (hole.moments.area >= 0) continue;
    const Point point = loop.front().from;
    size_t host = 0;
    double least = kNoDistance;
    for (const size_t i : tree.Near({point.x, point.y, 0}, 0)) {
      const Cycle& around = *insides[i];
      if (around.group == group || around.cell.moments.area > least) continue;
      if (!Encloses(around.loop, point)) continue;
      host = i + 1;
      least = around.cell.moments.area;
    }
    Cell& cell = map.cells[host];
    cell.borders.insert(cell.borders.end(), hole.borders.begin(), hole.borders.end());
    cell.moments += hole.moments;
  }
  for (size_t i = 0; i < map.cells.size(); ++i) {
    for (const size_t border : map.cells[i].borders) map.borders[border].cell = i;
  }
}

// Floods each outline from its rim.
void Cover(Arrangement& map, const std::vector<const part::Task*>& owners) {
  std::vector<size_t> rim_of(map.borders.size(), kNone);
  std::vector<size_t> covered_by(map.cells.size(), kNone);
  size_t work = 0;
  for (size_t outline = 0; outline < map.footprints.size(); ++outline) {
    Footprint& footprint = map.footprints[outline];
    const auto cover = [&](size_t cell) {
      if (cell == 0) throw Declined(kNearMiss, owners[outline]);
      if (std::exchange(covered_by[cell], outline) != outline) footprint.cells.push_back(cell);
    };
    for (const Footprint::Rim& each : footprint.rim) {
      rim_of[each.border] = outline;
      cover(map.borders[each.border].cell);
    }
    for (size_t done = 0; done < footprint.cells.size();) {
      for (const size_t border : map.cells[footprint.cells[done++]].borders) {
        if (rim_of[border] != outline) cover(map.CellRightOf(border));
        ++work;
      }
    }
    if (work > kMostCoveredBorders) throw Declined(kTooManyCrossings, owners[outline]);
  }
}

}  // namespace

Arrangement::Arrangement(const std::vector<Loop>& outlines,
                         const std::vector<const part::Task*>& owners)
    : footprints(outlines.size()) {
  Cutter cutter(outlines, *this);
  // The later outlines go first, so that the later of two is blamed for a near miss.
  for (size_t i = outlines.size(); i-- > 0;)
    Blaming(*owners[i], [&] { cutter.Cut(outlines[i], i); });
  LinkRoundVertices(*this);
  FormCells(*this);
  Cover(*this, owners);
}

bool Arrangement::Reaches(size_t cell, Point point) const {
  bool is_inside = false;
  for (const size_t border : cells[cell].borders) {
    const Edge& edge = borders[border].edge;
    if (Distance(point, edge) < kApartMm) return true;
    is_inside = is_inside != CrossesRayOddly(edge, point);
  }
  return is_inside;
}

}  // namespace mechc::worker::flat

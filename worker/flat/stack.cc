#include "worker/flat/stack.h"

#include <map>

#include <boost/pending/disjoint_sets.hpp>

namespace mechc::worker::flat {
namespace {

Patch CapAt(Patch::Kind kind, size_t cell, const Span& slab) {
  const double height = kind == Patch::kTop ? slab.high : slab.low;
  return {kind, cell, {height, height}};
}

// Returns the address of the face of a column's cap, or null if there is no such cap.
auto* CapIn(auto& column, Patch::Kind kind, double height) {
  const bool is_top = kind == Patch::kTop;
  const auto slab = std::ranges::find(column, height, is_top ? &Span::high : &Span::low);
  return slab == column.end() ? nullptr : is_top ? &slab->top : &slab->bottom;
}

void KeepEachOnce(std::vector<size_t>& items) {
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
}

}  // namespace

size_t Stack::CapOver(size_t cell, Patch::Kind kind, double height) const {
  const size_t* face = CapIn(ColumnOver(cell), kind, height);
  return face == nullptr ? kNone : *face;
}

size_t Stack::Coinciding(size_t one, size_t other) {
  if (one == kNone || one == other) return other;
  if (other == kNone) return one;
  std::vector<size_t> members;
  for (const size_t face : {one, other}) {
    const std::vector<size_t>& own = faces_[face].members;
    members.insert(members.end(), own.begin(), own.end());
    if (own.empty()) members.push_back(face);
  }
  faces_.push_back({.members = std::move(members)});
  return faces_.size() - 1;
}

void Stack::CombineColumn(size_t cell, const Slab& tool, bool adds) {
  const auto [entry, is_new] = columns_.try_emplace(cell);
  if (is_new) cells_.push_back(cell);
  Column& column = entry->second;
  const Column old = column;
  column.clear();
  const auto face_of = [&](Patch::Kind kind, const Span& span) {
    const Patch cap = CapAt(kind, cell, span);
    const size_t* kept = CapIn(old, kind, cap.span.low);
    // A cut leaves the tool's bottom as a top, and its top as a bottom.
    const bool is_tools_top = (kind == Patch::kTop) == adds;
    if (cap.span.low != (is_tools_top ? tool.high : tool.low)) return *kept;
    gained_.push_back(cap);
    return Coinciding(kept == nullptr ? kNone : *kept, is_tools_top ? tool.top : tool.bottom);
  };
  for (const Span& span : adds ? With(old, tool) : Without(old, std::array{tool}))
    column.push_back({span, face_of(Patch::kBottom, span), face_of(Patch::kTop, span)});
  for (const Slab& slab : old) {
    for (const Patch& cap : {CapAt(Patch::kBottom, cell, slab), CapAt(Patch::kTop, cell, slab)}) {
      if (CapIn(column, cap.kind, cap.span.low) == nullptr) lost_.push_back(cap);
    }
  }
}

void Stack::RebuildWalls(size_t border, const Operand& tool, bool adds) {
  const Spans spans =
      Without(ColumnOver(map_.borders[border].cell), ColumnOver(map_.CellRightOf(border)));
  const Walls old = WallsOn(border);
  if (spans.empty() && old.empty()) return;
  const auto brought = std::ranges::equal_range(tool.walls, adds ? border : Twin(border), {},
                                                &std::pair<size_t, Wall>::first);
  Walls walls;
  for (const Span& span : spans) {
    size_t face = kNone;
    bool is_unchanged = false;
    for (const Wall& wall : old) {
      if (wall.Overlaps(span)) face = Coinciding(face, wall.face);
      is_unchanged |= span == wall;
    }
    for (const auto& [place, wall] : brought) {
      if (!wall.Overlaps(span)) continue;
      face = Coinciding(face, wall.face);
      is_unchanged = false;
    }
    walls.push_back({span, face});
    if (!is_unchanged) gained_.push_back({Patch::kWall, border, span});
  }
  for (const Span& wall : old) {
    if (!Without(std::array{wall}, spans).empty()) lost_.push_back({Patch::kWall, border, wall});
  }
  walls_[border] = std::move(walls);
}

Blocks Stack::Combine(const Operand& tool, bool adds) {
  Blocks changed;
  std::vector<size_t> pieces;
  for (const auto& [cell, slab] : tool.slabs) {
    const std::array whole{slab};
    const Spans empty = Without(whole, ColumnOver(cell));
    const Spans spans = adds ? empty : Without(whole, empty);
    for (const Span& span : spans) changed.push_back({cell, span});
    CombineColumn(cell, slab, adds);
    if (spans.empty()) continue;
    for (const size_t border : map_.cells[cell].borders) pieces.push_back(border / 2);
  }
  for (const auto& [border, wall] : tool.walls) pieces.push_back(border / 2);
  KeepEachOnce(pieces);
  for (const size_t piece : pieces) {
    for (const size_t border : {2 * piece, 2 * piece + 1}) RebuildWalls(border, tool, adds);
  }
  return changed;
}

// Returns null if the patch is no longer there.
size_t* Stack::FaceOf(const Patch& patch) {
  if (patch.kind != Patch::kWall) {
    const auto column = columns_.find(patch.place);
    return column == columns_.end() ? nullptr : CapIn(column->second, patch.kind, patch.span.low);
  }
  Walls& walls = walls_.at(patch.place);
  auto* wall = std::ranges::find_if(walls, [&](const Span& each) { return each == patch.span; });
  return wall == walls.end() ? nullptr : &wall->face;
}

// Visits the patches that adjoin this one on its surface, whether or not it is still there.
void Stack::ForEachAdjoining(const Patch& patch, const auto& visit) {
  if (patch.kind != Patch::kWall) {
    size_t last = kNone;
    for (const size_t border : map_.cells[patch.place].borders) {
      const Patch next{patch.kind, map_.CellRightOf(border), patch.span};
      if (next.place == std::exchange(last, next.place)) continue;
      if (size_t* face = FaceOf(next)) visit(next, *face);
    }
    return;
  }
  for (const size_t border : {map_.borders[patch.place].onward, map_.Backward(patch.place)}) {
    const auto walls = walls_.find(border);
    if (walls == walls_.end()) continue;
    for (Wall& wall : walls->second) {
      if (wall.Overlaps(patch.span)) visit(Patch{Patch::kWall, border, wall}, wall.face);
    }
  }
}

// Makes one new face of all the patches that are joined to this one, and retires their old faces.
Patchwork Stack::Flood(const Patch& seed, absl::flat_hash_set<size_t>& retired) {
  Patchwork made{faces_.size(), {}};
  std::vector<size_t> sources;
  const auto take = [&](const Patch& patch, size_t& face) {
    if (face == made.face) return;
    const std::vector<size_t>& members = faces_[face].members;
    sources.insert(sources.end(), members.begin(), members.end());
    if (members.empty()) sources.push_back(face);
    face = made.face;
    made.patches.push_back(patch);
  };
  take(seed, *FaceOf(seed));
  for (size_t done = 0; done < made.patches.size();)
    ForEachAdjoining(Patch(made.patches[done++]), take);
  KeepEachOnce(sources);
  Lineage lineage = faces_[sources.front()].lineage;
  for (const size_t source : std::span(sources).subspan(1)) lineage.Merge(faces_[source].lineage);
  faces_.push_back({std::move(lineage)});
  retired.insert(sources.begin(), sources.end());
  return made;
}

// Returns whether the patches adjoin each other in one group. It does not look round the largest,
// which may have thousands of borders.
bool Stack::AreJoined(const std::set<Patch>& patches) {
  const std::vector<Patch> list(patches.begin(), patches.end());
  const auto largest = std::ranges::max_element(list, {}, [&](const Patch& patch) {
    return patch.kind == Patch::kWall ? 0 : map_.cells[patch.place].borders.size();
  });
  boost::disjoint_sets_with_storage<> groups(list.size());
  size_t count = list.size();
  for (auto one = list.begin(); one != list.end() && count > 1; ++one) {
    if (one == largest) continue;
    ForEachAdjoining(*one, [&](const Patch& patch, size_t /*face*/) {
      const auto other = std::ranges::lower_bound(list, patch);
      if (other == list.end() || *other != patch) return;
      count -= groups.find_set(one - list.begin()) == groups.find_set(other - list.begin()) ? 0 : 1;
      groups.union_set(one - list.begin(), other - list.begin());
    });
  }
  return count == 1;
}

std::vector<Patchwork> Stack::Regroup() {
  const size_t first_new = faces_.size();
  std::vector<Patchwork> made;
  absl::flat_hash_set<size_t> retired;
  const auto flood = [&](const Patch& seed) {
    const size_t* face = FaceOf(seed);
    if (face != nullptr && *face < first_new) made.push_back(Flood(seed, retired));
  };
  std::ranges::for_each(std::exchange(gained_, {}), flood);

  // A face that has only lost patches is still whole if those that were beside them are joined.
  std::map<size_t, std::set<Patch>> bereft;
  for (const Patch& gone : std::exchange(lost_, {})) {
    ForEachAdjoining(gone, [&](const Patch& patch, size_t face) {
      if (face < first_new) bereft[face].insert(patch);
    });
  }
  for (const auto& [face, seeds] : bereft) {
    if (retired.contains(face) || !AreJoined(seeds)) std::ranges::for_each(seeds, flood);
  }
  return made;
}

Operand Stack::AsOperand() const {
  Operand whole;
  for (const size_t cell : cells_) {
    for (const Slab& slab : ColumnOver(cell)) whole.slabs.emplace_back(cell, slab);
    for (const size_t border : map_.cells[cell].borders) {
      for (const Wall& wall : WallsOn(border)) whole.walls.emplace_back(border, wall);
    }
  }
  std::ranges::sort(whole.walls, {},
                    [](const auto& each) { return std::pair(each.first, each.second.low); });
  return whole;
}

std::vector<Patchwork> Stack::AllFaces() const {
  std::vector<Patchwork> all;
  absl::flat_hash_map<size_t, size_t> places;
  const auto add = [&](size_t face, const Patch& patch) {
    const auto [place, is_new] = places.try_emplace(face, all.size());
    if (is_new) all.push_back({face, {}});
    all[place->second].patches.push_back(patch);
  };
  const auto [slabs, walls] = AsOperand();
  for (const auto& [cell, slab] : slabs) {
    add(slab.bottom, CapAt(Patch::kBottom, cell, slab));
    add(slab.top, CapAt(Patch::kTop, cell, slab));
  }
  for (const auto& [border, wall] : walls) add(wall.face, {Patch::kWall, border, wall});
  return all;
}

}  // namespace mechc::worker::flat

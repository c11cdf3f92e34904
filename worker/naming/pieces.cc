#include "worker/naming/pieces.h"

#include <algorithm>
#include <map>
#include <set>

#include <boost/pending/disjoint_sets.hpp>
#include <fmt/format.h>

#include "core/history/ids.h"

namespace mechc::worker {
namespace {

using part::Step;

// These are some pieces that were still one face after some step.
using Group = std::vector<Piece*>;

// Pieces that a tool of a later step lies between were still joined after this step.
std::vector<Group> GroupsAfter(const Step* step, const Group& pieces) {
  boost::disjoint_sets_with_storage<> sets(pieces.size());
  std::map<std::string_view, size_t> by_tool;
  for (size_t i = 0; i < pieces.size(); ++i) {
    for (const auto& [arrival, origin, is_corner] : pieces[i]->neighbours) {
      if (arrival > step && !is_corner)
        sets.union_set(i, by_tool.emplace(part::ToolIn(origin), i).first->second);
    }
  }
  std::map<size_t, Group> by_root;
  for (size_t i = 0; i < pieces.size(); ++i) by_root[sets.find_set(i)].push_back(pieces[i]);
  return Mapped(by_root, [](const auto& entry) { return entry.second; });
}

// Returns what tells each group from the others. That is one neighbour that it alone has, from the
// tool that split it or else from its own solid, since other neighbours come and go with a change
// of size. Failing that, it is one corner that it alone has, or else all its neighbours.
std::vector<std::string> TraitsOf(const std::vector<Group>& groups, const Step* step) {
  std::vector<std::set<Neighbour>> neighbours(groups.size());
  std::map<std::string, int> group_counts;
  for (size_t i = 0; i < groups.size(); ++i) {
    for (const Piece* piece : groups[i]) {
      for (const Neighbour& each : piece->neighbours) {
        if (each.arrival <= step && neighbours[i].insert(each).second) ++group_counts[each.origin];
      }
    }
  }
  const std::string_view own_tool = part::ToolIn(groups.front().front()->id);
  const auto rank = [&](const Neighbour& each) {
    return std::tuple(group_counts[each.origin] > 1, each.is_corner, each.arrival != step,
                      part::ToolIn(each.origin) != own_tool, each.origin);
  };
  return Mapped(neighbours, [&](const std::set<Neighbour>& around) {
    const auto best = std::ranges::min_element(around, {}, rank);
    if (best != around.end() && group_counts[best->origin] == 1) return best->origin;
    return fmt::to_string(
        fmt::join(Mapped(around, [](const Neighbour& each) { return each.origin; }), " "));
  });
}

// Groups with the same neighbours are told apart by their order on the surface.
void Rename(const std::vector<Group>& groups, const std::vector<std::string>& traits) {
  const auto place_of = [](const Group* group) {
    return std::ranges::min(Mapped(*group, [](const Piece* piece) { return piece->place(); }));
  };
  std::map<std::string, std::vector<const Group*>> by_trait;
  for (size_t i = 0; i < groups.size(); ++i) by_trait[traits[i]].push_back(&groups[i]);
  for (auto& [trait, alike] : by_trait) {
    std::ranges::stable_sort(alike, {}, place_of);
    for (size_t i = 0; i < alike.size(); ++i) {
      for (Piece* piece : *alike[i])
        piece->id = part::IdOfPiece(piece->id, fmt::format("{} {} of {}", trait, i, alike.size()));
    }
  }
}

}  // namespace

Neighbour Neighbour::Beside(const Lineage& face) {
  return {face.arrival, std::string(part::OriginOf(face.ids.front()))};
}

Neighbour Neighbour::Corner(const Neighbour& first, const Neighbour& second) {
  return {std::max(first.arrival, second.arrival),
          fmt::format("{} then {}", first.origin, second.origin), true};
}

void NameInTurn(std::vector<Piece>& pieces) {
  std::set<const Step*> steps{nullptr};
  std::vector<Group> groups(1);
  for (Piece& piece : pieces) {
    groups.front().push_back(&piece);
    for (const Neighbour& each : piece.neighbours) steps.insert(each.arrival);
  }
  for (const Step* step : steps) {
    for (const Group& group : std::exchange(groups, {})) {
      const std::vector<Group> parts = GroupsAfter(step, group);
      if (parts.size() > 1) Rename(parts, TraitsOf(parts, step));
      std::ranges::copy_if(parts, std::back_inserter(groups),
                           [](const Group& part) { return part.size() > 1; });
    }
  }
}

}  // namespace mechc::worker

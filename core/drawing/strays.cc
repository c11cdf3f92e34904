#include "core/drawing/strays.h"

#include <algorithm>
#include <array>
#include <set>

#include "core/drawing/groups.h"
#include "core/geometry/arcs.h"

namespace mechc::drawing {
namespace {

// This is where the ends of some chains meet.
struct Junction {
  Point at;
  std::vector<size_t> chains;
  std::map<size_t, Point> headings;  // Each stroke leaves in this direction.
  bool is_passed_through = false;    // A stroke runs straight on through it.
  size_t kept_count = 0;
};

std::map<size_t, Junction> JunctionsOf(const std::vector<Network::Chain>& chains) {
  constexpr double kStraightOn = -0.999;
  std::map<size_t, Junction> junctions;
  const auto add = [&](size_t node, size_t chain, size_t stroke, const Edge& leaving) {
    Junction& junction = junctions[node];
    junction.at = leaving.from;
    junction.chains.push_back(chain);
    ++junction.kept_count;
    const Point heading = TangentAt(leaving, leaving.from);
    const Point earlier = junction.headings.try_emplace(stroke, heading).first->second;
    if (Dot(earlier, heading) < kStraightOn) junction.is_passed_through = true;
  };
  for (size_t i = 0; i < chains.size(); ++i) {
    const Network::Link& first = chains[i].front();
    const Network::Link& last = chains[i].back();
    add(first.from_node, i, first.stroke, first.edge);
    add(last.to_node, i, last.stroke, Reversed(last.edge));
  }
  return junctions;
}

bool RunsAlong(const Network::Chain& chain, const EdgeTree& tree, Effort& effort) {
  return std::ranges::all_of(chain, [&](const Network::Link& link) {
    return std::ranges::all_of(std::array{0.0, 0.25, 0.5, 0.75, 1.0}, [&](double share) {
      return IsOn(tree, link.edge.PointAt(share), effort);
    });
  });
}

// Returns which chains are stray, working in from the free ends, and counts what each junction
// keeps.
std::vector<bool> Prune(const Network& network, const std::vector<Network::Chain>& chains,
                        const EdgeTree& whole, std::map<size_t, Junction>& junctions,
                        Effort& effort) {
  std::vector<bool> is_stray(chains.size());
  std::vector<size_t> free_nodes;
  for (const auto& [node, junction] : junctions) {
    if (network.LinkCountAt(node) == 1) free_nodes.push_back(node);
  }
  while (!free_nodes.empty()) {
    const Junction& junction = junctions[free_nodes.back()];
    free_nodes.pop_back();
    if (IsOn(whole, junction.at, effort)) continue;
    for (const size_t i : junction.chains) {
      if (is_stray[i] || !IsStraight(chains[i])) continue;
      is_stray[i] = true;
      for (const size_t node : {chains[i].front().from_node, chains[i].back().to_node}) {
        Junction& end = junctions[node];
        if (--end.kept_count == 1 && end.is_passed_through) free_nodes.push_back(node);
      }
    }
  }
  return is_stray;
}

// Visits each of the tree's lines that comes within kGapMm of this one, which is among them.
void ForEachMet(const Edge& line, const EdgeTree& tree, Effort& effort, const auto& visit) {
  tree.ForEachNear(line, kGapMm, [&](const EdgeTree::Item& item) {
    effort.Spend();
    if (item.edge != &line && Distance(line, *item.edge) < kGapMm) visit(item);
  });
}

// Returns the fraction of the way along a line at which it passes from one side of another.
std::optional<double> CrossingShare(const Edge& line, const Edge& other) {
  const Point along = Unit(other.to - other.from);
  const double start = Cross(along, line.from - other.from);
  const double end = Cross(along, line.to - other.from);
  if (std::min(start, end) > -kGapMm || std::max(start, end) < kGapMm) return std::nullopt;
  return start / (start - end);
}

}  // namespace

std::vector<LooseEnd> LooseEndsOf(const Network& network,
                                  const std::vector<Network::Chain>& chains) {
  std::vector<LooseEnd> ends;
  for (const Network::Chain& chain : chains) {
    if (network.LinkCountAt(chain.front().from_node) == 1)
      ends.push_back({chain.front().edge.from, &chain});
    if (network.LinkCountAt(chain.back().to_node) == 1)
      ends.push_back({chain.back().edge.to, &chain});
  }
  return ends;
}

bool IsStraight(const Network::Chain& chain) {
  const Edge line{chain.front().edge.from, chain.back().edge.to};
  return line.from != line.to && std::ranges::all_of(chain, [&](const Network::Link& link) {
           return !link.edge.IsArc() && Distance(link.edge.to, line) < kGapMm;
         });
}

bool IsOn(const EdgeTree& tree, Point point, Effort& effort) {
  bool is_on = false;
  effort.ForEachWithin(kGapMm, point, tree, [&](const EdgeTree::Item&) { is_on = true; });
  return is_on;
}

Strays::Strays(Network& network, const EdgeTree& whole, Effort& effort) : effort_(effort) {
  std::vector<Network::Chain> chains = network.Chains();
  std::erase_if(chains, [&](const auto& chain) { return RunsAlong(chain, whole, effort); });
  std::map<size_t, Junction> junctions = JunctionsOf(chains);
  const std::vector<bool> is_stray = Prune(network, chains, whole, junctions, effort);

  std::vector<Network::Chain> kept;
  for (size_t i = 0; i < chains.size(); ++i) {
    (is_stray[i] ? chains_ : kept).push_back(std::move(chains[i]));
  }
  const auto is_on_outline = [&](size_t node) {
    return junctions[node].kept_count > 0 || IsOn(whole, junctions[node].at, effort);
  };
  for (const Network::Chain& chain : chains_) {
    lines_.push_back({chain.front().edge.from, chain.back().edge.to});
    ends_on_outline_.push_back(is_on_outline(chain.front().from_node) ||
                               is_on_outline(chain.back().to_node));
  }
  free_ends_ = LooseEndsOf(network, chains_);
  network.KeepOnly(kept);
}

std::optional<Network::Link> Strays::SideOfARegion() const {
  const EdgeTree tree({&lines_, 1});
  std::vector<Network::Link> parts;
  for (size_t i = 0; i < lines_.size(); ++i) {
    std::set<double> cuts{1};
    ForEachMet(lines_[i], tree, effort_, [&](const EdgeTree::Item& other) {
      if (const auto share = CrossingShare(lines_[i], *other.edge)) cuts.insert(*share);
    });
    double start = 0;
    for (const double end : cuts) {
      parts.push_back({lines_[i].Between(start, end), chains_[i].front().stroke});
      start = end;
    }
    RequireAtMost(kMostEdges, parts.size(), "pieces of stray lines, cut where they cross");
  }

  // The network joins crossings that are nearly at one place, so a star of lines has no cycle.
  const Network network(std::move(parts), effort_);
  Groups joined(network.node_count());
  for (const Network::Chain& chain : network.Chains()) {
    if (!joined.Unite(chain.front().from_node, chain.back().to_node)) return chain.front();
  }
  return std::nullopt;
}

std::optional<Gap> Strays::GapInARegion() const {
  const EdgeTree tree({&lines_, 1});
  const size_t outline = lines_.size();
  Groups joined(outline + 1);
  for (size_t i = 0; i < lines_.size(); ++i) {
    if (ends_on_outline_[i]) joined.Unite(i, outline);
    ForEachMet(lines_[i], tree, effort_,
               [&](const EdgeTree::Item& other) { joined.Unite(i, other.index); });
  }

  // Each free end is joined to the nearest line that it misses, if that is near for its length.
  constexpr double kNearMissShare = 0.1;
  std::set<std::pair<size_t, size_t>> bridged;
  for (const LooseEnd& end : free_ends_) {
    const auto own = static_cast<size_t>(end.chain - chains_.data());
    double width = std::min(kNearMissShare * lines_[own].PathLength(), kWidestNearMissMm);
    std::optional<size_t> missed;
    effort_.ForEachWithin(width, end.at, tree, [&](const EdgeTree::Item& other) {
      const double distance = Distance(end.at, *other.edge);
      if (distance >= width || Distance(lines_[own], *other.edge) < kGapMm) return;
      width = distance;
      missed = other.index;
    });
    if (missed && bridged.insert(std::minmax(own, *missed)).second && !joined.Unite(own, *missed)) {
      return Gap{end.chain->front().stroke, end.at, NearestPoint(lines_[*missed], end.at)};
    }
  }
  return std::nullopt;
}

}  // namespace mechc::drawing

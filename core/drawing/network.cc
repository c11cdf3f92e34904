#include "core/drawing/network.h"

#include <algorithm>

#include "core/geometry/arcs.h"

namespace mechc::drawing {
namespace {

Network::Link Backward(const Network::Link& link) {
  return {Reversed(link.edge),
          link.stroke,
          link.to_node,
          link.from_node,
          ReversedLoop(link.arcs_after),
          ReversedLoop(link.arcs_before)};
}

// Gives each arc that lies within one node to the nearest longer link of its stroke.
void AttachSmallArcs(std::vector<Network::Link>& links) {
  Network::Link* last = nullptr;
  Loop waiting;
  for (size_t i = 0; i < links.size(); ++i) {
    Network::Link& link = links[i];
    if (i > 0 && links[i - 1].stroke != link.stroke) {
      last = nullptr;
      waiting.clear();
    }
    if (link.from_node != link.to_node) {
      link.arcs_before.swap(waiting);
      last = &link;
    } else if (link.edge.IsArc()) {
      (last != nullptr ? last->arcs_after : waiting).push_back(link.edge);
    }
  }
}

// Returns the fraction of the way along the edge at which it passes the point.
double ShareAt(const Edge& edge, Point point) {
  if (edge.IsArc()) return AngleFrom(edge.from - edge.centre, point - edge.centre) / edge.sweep;
  const Point along = edge.to - edge.from;
  return Dot(point - edge.from, along) / Dot(along, along);
}

}  // namespace

Network::Network(std::vector<Link> links, Effort& effort) : effort_(effort) {
  // The ends of strokes are placed first, so that no point within a stroke comes between two.
  for (size_t i = 0; i < links.size(); ++i) {
    if (i == 0 || links[i - 1].stroke != links[i].stroke) NodeAt(links[i].edge.from);
    if (i + 1 == links.size() || links[i + 1].stroke != links[i].stroke) NodeAt(links[i].edge.to);
  }
  for (Link& link : links) {
    link.from_node = NodeAt(link.edge.from);
    link.to_node = NodeAt(link.edge.to);
  }
  AttachSmallArcs(links);
  Connect(links);
  const auto is_plain = [](const std::vector<size_t>& at) { return at.empty() || at.size() == 2; };
  if (!std::ranges::all_of(links_at_, is_plain)) Connect(CutAtNodes());
}

// Returns the oldest node within kGapMm, so that a point always gets the same one. It may be new.
size_t Network::NodeAt(Point point) {
  effort_.checkpoint()();
  const Point cell{std::floor(point.x / kGapMm), std::floor(point.y / kGapMm)};
  size_t oldest = nodes_.size();
  for (const double column : {cell.x - 1, cell.x, cell.x + 1}) {
    const Point last{column, cell.y + 1};
    for (auto near = cells_.lower_bound({column, cell.y - 1});
         near != cells_.end() && near->first <= last; ++near) {
      for (const size_t node : near->second) {
        if (Length(nodes_[node] - point) < kGapMm) oldest = std::min(oldest, node);
      }
    }
  }
  if (oldest == nodes_.size()) {
    cells_[cell].push_back(oldest);
    nodes_.push_back(point);
  }
  return oldest;
}

// Takes these links, but for those within one node and those that repeat an earlier one.
void Network::Connect(const std::vector<Link>& links) {
  links_.clear();
  links_at_.assign(nodes_.size(), {});
  std::map<std::pair<size_t, size_t>, Polygon> middles;
  for (const Link& link : links) {
    if (link.from_node == link.to_node) continue;
    Polygon& earlier = middles[std::minmax(link.from_node, link.to_node)];
    effort_.Spend(earlier.size());
    const auto is_on_link = [&](Point middle) { return Distance(middle, link.edge) < kGapMm; };
    if (std::ranges::any_of(earlier, is_on_link)) continue;
    earlier.push_back(link.edge.PointAt(0.5));
    links_at_[link.from_node].push_back(links_.size());
    links_at_[link.to_node].push_back(links_.size());
    links_.push_back(link);
  }
}

// Returns the links, each cut wherever it passes a node.
std::vector<Network::Link> Network::CutAtNodes() const {
  const Loop edges = Mapped(links_, &Link::edge);
  const EdgeTree tree({&edges, 1});
  std::vector<std::vector<std::pair<double, size_t>>> cuts(links_.size());
  size_t cut_count = 0;
  for (size_t node = 0; node < nodes_.size(); ++node) {
    if (links_at_[node].empty()) continue;
    effort_.ForEachWithin(kGapMm, nodes_[node], tree, [&](const EdgeTree::Item& item) {
      const Link& link = links_[item.index];
      const double share = ShareAt(link.edge, nodes_[node]);
      if (node == link.from_node || node == link.to_node || share <= 0 || share >= 1) return;
      RequireAtMost(kMostEdges, ++cut_count, "places where one line ends on another");
      cuts[item.index].emplace_back(share, node);
    });
  }
  std::vector<Link> parts;
  for (size_t i = 0; i < links_.size(); ++i) {
    if (cuts[i].empty()) {
      parts.push_back(links_[i]);
      continue;
    }
    std::ranges::sort(cuts[i]);
    cuts[i].emplace_back(1, links_[i].to_node);
    std::pair<double, size_t> start{0, links_[i].from_node};
    for (const auto& end : cuts[i]) {
      const Edge part = links_[i].edge.Between(start.first, end.first);
      if (part.from == part.to) continue;
      parts.push_back({part, links_[i].stroke, start.second, end.second});
      start = end;
    }
  }
  return parts;
}

std::vector<Network::Chain> Network::Chains() const {
  std::vector<Chain> chains;
  std::vector<bool> is_taken(links_.size());
  const auto follow = [&](size_t node, size_t link) {
    if (is_taken[link]) return;
    Chain& chain = chains.emplace_back();
    while (!is_taken[link]) {
      is_taken[link] = true;
      chain.push_back(links_[link].from_node == node ? links_[link] : Backward(links_[link]));
      node = chain.back().to_node;
      if (LinkCountAt(node) == 2) link = links_at_[node][links_at_[node][0] == link ? 1 : 0];
    }
  };
  for (size_t node = 0; node < nodes_.size(); ++node) {
    if (LinkCountAt(node) == 2) continue;
    for (const size_t link : links_at_[node]) follow(node, link);
  }
  for (size_t link = 0; link < links_.size(); ++link) follow(links_[link].from_node, link);
  return chains;
}

void Network::KeepOnly(const std::vector<Chain>& chains) {
  std::vector<Link> links;
  for (const Chain& chain : chains) links.insert(links.end(), chain.begin(), chain.end());
  Connect(links);
}

}  // namespace mechc::drawing

#include "core/geometry/edge_tree.h"

#include <algorithm>
#include <set>

#include "core/geometry/distance.h"

namespace mechc {
namespace {

Point InFrame(Point axis, Point point) { return {Dot(axis, point), Cross(axis, point)}; }

Point Middle(const EdgeTree::Item& item) { return (item.edge->from + item.edge->to) / 2; }

// Returns the direction in which the edges' ends spread furthest.
Point LongAxis(std::span<const EdgeTree::Item> items) {
  Point mean;
  for (const auto& item : items) mean = mean + Middle(item) / static_cast<double>(items.size());
  Point doubled;  // Each offset is added at twice its angle, so that opposite ones do not cancel.
  for (const auto& item : items) {
    for (const Point end : {item.edge->from - mean, item.edge->to - mean}) {
      doubled = doubled + Point{end.x * end.x - end.y * end.y, 2 * end.x * end.y};
    }
  }
  const double angle = std::atan2(doubled.y, doubled.x) / 2;
  return {std::cos(angle), std::sin(angle)};
}

}  // namespace

double EdgeTree::OrientedBox::SquaredGap(const OrientedBox& other) const {
  const double cos = std::abs(Dot(axis, other.axis));
  const double sin = std::abs(Cross(axis, other.axis));
  const auto seen_from = [cos, sin](const OrientedBox& a, const OrientedBox& b) {
    const Point apart = InFrame(a.axis, b.centre - a.centre);
    const Point both = a.half_size + Point{cos * b.half_size.x + sin * b.half_size.y,
                                           sin * b.half_size.x + cos * b.half_size.y};
    const Point gap{std::max(std::abs(apart.x) - both.x, 0.0),
                    std::max(std::abs(apart.y) - both.y, 0.0)};
    return Dot(gap, gap);
  };
  return std::max(seen_from(*this, other), seen_from(other, *this));
}

EdgeTree::OrientedBox EdgeTree::BoxAround(std::span<const Item> items) {
  const Point axis = LongAxis(items);
  Box box;
  for (const Item& item : items) {
    const Edge& edge = *item.edge;
    // An arc lies in the rectangle that stands on its chord.
    const Point rise = edge.IsArc() ? Left(edge.from - edge.to) * (edge.Bulge() / 2) : Point{};
    for (const Point corner : {edge.from, edge.to, edge.from + rise, edge.to + rise}) {
      box.Include(InFrame(axis, corner));
    }
  }
  return {axis * box.Centre().x + Left(axis) * box.Centre().y, axis, box.Size() / 2};
}

EdgeTree::EdgeTree(std::span<const Loop> loops) : loops_(loops) {
  std::vector<double> loop_lefts;
  for (size_t loop = 0; loop < loops.size(); ++loop) {
    loop_lefts.push_back(Bounds(loops[loop]).min.x);
    for (size_t i = 0; i < loops[loop].size(); ++i) items_.push_back({&loops[loop][i], loop, i});
  }
  nodes_.reserve(2 * items_.size());
  if (!items_.empty()) AddNode(items_, loop_lefts);
}

size_t EdgeTree::AddNode(std::span<Item> items, const std::vector<double>& loop_lefts) {
  const size_t node = nodes_.size();
  const size_t loop = items.front().loop;
  const auto first_item = static_cast<size_t>(items.data() - items_.data());
  nodes_.push_back({BoxAround(items), 0, first_item, loop, loop_lefts[loop]});
  if (items.size() == 1) return node;

  const Point axis = nodes_[node].box.axis;
  Box middles;
  for (const Item& item : items) middles.Include(InFrame(axis, Middle(item)));
  const Point along = middles.Size().x >= middles.Size().y ? axis : Left(axis);
  const size_t half = items.size() / 2;
  std::ranges::nth_element(items, items.begin() + static_cast<ptrdiff_t>(half), {},
                           [along](const Item& item) { return Dot(along, Middle(item)); });

  const size_t first = AddNode(items.first(half), loop_lefts);
  const size_t second = AddNode(items.subspan(half), loop_lefts);
  const bool is_one_loop = nodes_[first].only_loop == nodes_[second].only_loop;
  nodes_[node].second_child = second;
  nodes_[node].only_loop = is_one_loop ? nodes_[first].only_loop : kNoLoop;
  nodes_[node].loops_left = std::min(nodes_[first].loops_left, nodes_[second].loops_left);
  return node;
}

template <typename Skips, typename Visit>
void EdgeTree::Search(size_t node, const OrientedBox& probe, const double& reach,
                      const Skips& skips, const Visit& visit) const {
  if (nodes_.empty() || skips(nodes_[node])) return;
  if (nodes_[node].second_child == 0) return visit(items_[nodes_[node].item]);
  const auto with_gap = [&](size_t child) {
    return std::pair(nodes_[child].box.SquaredGap(probe), child);
  };
  const auto [nearer, further] =
      std::minmax({with_gap(node + 1), with_gap(nodes_[node].second_child)});
  for (const auto& [squared_gap, child] : {nearer, further}) {
    if (squared_gap < reach * reach) Search(child, probe, reach, skips, visit);
  }
}

void EdgeTree::ForEachNear(const Edge& probe, const double& reach,
                           absl::FunctionRef<void(const Item&)> visit, size_t skipped_loop) const {
  const auto skips = [skipped_loop](const Node& node) {
    return skipped_loop != kNoLoop && node.only_loop == skipped_loop;
  };
  Search(0, BoxAround(std::array{Item{&probe, 0, 0}}), reach, skips, visit);
}

void EdgeTree::ForEachNearUnless(absl::FunctionRef<bool(Point centre, double radius)> is_ruled_out,
                                 const Edge& probe, const double& reach,
                                 absl::FunctionRef<void(const Item&)> visit) const {
  const auto skips = [&](const Node& node) {
    return is_ruled_out(node.box.centre, Length(node.box.half_size));
  };
  Search(0, BoxAround(std::array{Item{&probe, 0, 0}}), reach, skips, visit);
}

bool EdgeTree::ComesWithin(double distance, std::span<const Edge> edges,
                           size_t skipped_loop) const {
  return std::ranges::any_of(edges, [&](const Edge& edge) {
    const auto is_near = [&](const Item& other) { return Distance(edge, *other.edge) < distance; };
    return FindNear(edge, distance, is_near, skipped_loop).has_value();
  });
}

std::vector<size_t> EdgeTree::LoopsAround(size_t loop) const {
  const Point start = loops_[loop].front().from;
  const OrientedBox& all = nodes_.front().box;
  const double length = Length(all.centre - start) + Length(all.half_size);
  const OrientedBox ray{start + Point{length / 2, 0}, {1, 0}, {length / 2, 0}};
  const auto skips = [&](const Node& node) {
    return node.only_loop == loop || node.loops_left > start.x;
  };
  std::set<size_t> around;
  Search(0, ray, kNothingMm, skips, [&](const Item& item) {
    if (CrossesRayOddly(*item.edge, start) && around.erase(item.loop) == 0)
      around.insert(item.loop);
  });
  return {around.begin(), around.end()};
}

}  // namespace mechc

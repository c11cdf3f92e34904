#pragma once

#include <limits>
#include <optional>
#include <span>
#include <vector>

#include <absl/functional/function_ref.h>

#include "core/geometry/loop.h"

// A tree of bounding boxes that finds the edges near a given one in about log n steps. The boxes
// are turned to fit, so long slanting edges that lie side by side cost no more than upright ones.
namespace mechc {

class EdgeTree {
 public:
  struct Item {
    const Edge* edge;
    size_t loop;
    size_t index;  // This is the edge's position in its loop.
  };

  static constexpr size_t kNoLoop = std::numeric_limits<size_t>::max();

  // The loops must outlive the tree. Only LoopsAround needs them to be closed.
  explicit EdgeTree(std::span<const Loop> loops);

  // Visits every edge that is nearer to the probe than `reach`, and some that are not, roughly
  // nearest first. The visitor may lower `reach`. The probe may be an edge of no length.
  void ForEachNear(const Edge& probe, const double& reach,
                   absl::FunctionRef<void(const Item&)> visit, size_t skipped_loop = kNoLoop) const;

  // Works as ForEachNear, but stops at the first edge that passes the test, and returns it.
  std::optional<Item> FindNear(const Edge& probe, double reach, const auto& test,
                               size_t skipped_loop = kNoLoop) const {
    std::optional<Item> found;
    const auto visit = [&](const Item& item) {
      if (!test(item)) return;
      found = item;
      reach = 0;
    };
    ForEachNear(probe, reach, visit, skipped_loop);
    return found;
  }

  // Works as ForEachNear, but skips the edges inside any circle for which `is_ruled_out` is true.
  void ForEachNearUnless(absl::FunctionRef<bool(Point centre, double radius)> is_ruled_out,
                         const Edge& probe, const double& reach,
                         absl::FunctionRef<void(const Item&)> visit) const;

  // Returns whether any of these edges is nearer than `distance` to one of the tree's.
  bool ComesWithin(double distance, std::span<const Edge> edges, size_t skipped_loop) const;

  // Returns the other loops that enclose the start of this one, in ascending order.
  std::vector<size_t> LoopsAround(size_t loop) const;

 private:
  struct OrientedBox {
    Point centre;
    Point axis;
    Point half_size;

    // Returns a lower bound on the square of the distance between the boxes.
    double SquaredGap(const OrientedBox& other) const;
  };

  // A node's first child is the next node in `nodes_`.
  struct Node {
    OrientedBox box;
    size_t second_child;  // It is zero in a leaf.
    size_t item;          // In a leaf, this is an index into `items_`.
    size_t only_loop;     // It is kNoLoop if the node has edges of several loops.
    double loops_left;    // This is the least x of any loop that has an edge in the node.
  };

  static OrientedBox BoxAround(std::span<const Item> items);
  size_t AddNode(std::span<Item> items, const std::vector<double>& loop_lefts);
  template <typename Skips, typename Visit>
  void Search(size_t node, const OrientedBox& probe, const double& reach, const Skips& skips,
              const Visit& visit) const;

  std::span<const Loop> loops_;
  std::vector<Item> items_;
  std::vector<Node> nodes_;
};

}  // namespace mechc

#pragma once

#include <limits>
#include <span>
#include <vector>

#include <absl/functional/function_ref.h>

#include "core/geometry/loop.h"

namespace mechc {

// Finds the edges near a given one in about log n steps. Its boxes are turned to fit, so long
// slanting edges that lie side by side cost no more than upright ones.
class EdgeTree {
 public:
  struct Item {
    const Edge* edge;
    size_t loop;
    size_t index;  // In that loop.
  };

  static constexpr size_t kNoLoop = std::numeric_limits<size_t>::max();

  // The loops must outlive it. Only LoopsAround needs them closed.
  explicit EdgeTree(std::span<const Loop> loops);

  // Visits every edge that is nearer to the probe than `reach`, and some that are not, the nearest
  // first on the whole. The visitor may lower `reach`. The probe may be a point.
  void ForEachNear(const Edge& probe, const double& reach,
                   absl::FunctionRef<void(const Item&)> visit, size_t skipped_loop = kNoLoop) const;

  // The same, less the edges in any circle that `is_ruled_out` passes.
  void ForEachNearUnless(absl::FunctionRef<bool(Point centre, double radius)> is_ruled_out,
                         const Edge& probe, const double& reach,
                         absl::FunctionRef<void(const Item&)> visit) const;

  // Whether any of these edges is nearer than `distance` to one of the tree's.
  bool ComesWithin(double distance, std::span<const Edge> edges, size_t skipped_loop) const;

  // The other loops that run around the start of this one, in order.
  std::vector<size_t> LoopsAround(size_t loop) const;

 private:
  struct TurnedBox {
    Point centre;
    Point axis;
    Point half_size;

    // At most the square of the true distance.
    double SquaredGap(const TurnedBox& other) const;
  };

  // Its first child is the next node.
  struct Node {
    TurnedBox box;
    size_t second_child;  // Zero in a leaf.
    size_t item;          // Of a leaf.
    size_t only_loop;     // kNoLoop if its edges are of several.
    double loops_left;    // The least x of any loop that it has an edge of.
  };

  static TurnedBox BoxAround(std::span<const Item> items);
  size_t AddNode(std::span<Item> items, const std::vector<double>& loop_lefts);
  template <typename Skips, typename Visit>
  void Search(size_t node, const TurnedBox& probe, const double& reach, const Skips& skips,
              const Visit& visit) const;

  std::span<const Loop> loops_;
  std::vector<Item> items_;
  std::vector<Node> nodes_;
};

}  // namespace mechc

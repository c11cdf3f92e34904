#pragma once

#include "core/drawing/bounds.h"
#include "core/drawing/refusal.h"
#include "core/geometry/distance.h"
#include "core/geometry/edge_tree.h"
#include "core/geometry/effort.h"

// Searches for the edges near a place are counted, since a heap of edges would take quadratic time.
namespace mechc::drawing {

class Effort {
 public:
  explicit Effort(const Checkpoint& checkpoint) : checkpoint_(checkpoint) {}

  void Spend(size_t count = 1) {
    checkpoint_();
    spent_ += count;
    RequireAtMost(kMostNearMisses, spent_, "places where its lines meet or nearly meet");
  }

  // Visits each edge of the tree that is nearer to the point than `reach`.
  void ForEachWithin(double reach, Point point, const EdgeTree& tree, const auto& visit) {
    tree.ForEachNear({point, point}, reach, [&](const EdgeTree::Item& item) {
      Spend();
      if (Distance(point, *item.edge) < reach) visit(item);
    });
  }

  const Checkpoint& checkpoint() const { return checkpoint_; }

 private:
  const Checkpoint& checkpoint_;
  size_t spent_ = 0;
};

}  // namespace mechc::drawing

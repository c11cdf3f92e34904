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
    RequireAtMost(kMostNearMisses, spent_, "pairs of lines that meet or nearly meet");
  }

  // Visits each edge of the tree that is nearer to the point than `reach`.
  void ForEachWithin(double reach, Point point, const EdgeTree& tree, const auto& visit) {
    // Among long lines that cross, a search opens many boxes and finds few edges.
    const auto count_box = [this](Point /*centre*/, double /*radius*/) {
      if (++box_count_ % kBoxesPerEffort == 0) Spend();
      return false;
    };
    tree.ForEachNearUnless(count_box, {point, point}, reach, [&](const EdgeTree::Item& item) {
      Spend();
      if (Distance(point, *item.edge) < reach) visit(item);
    });
  }

  const Checkpoint& checkpoint() const { return checkpoint_; }

 private:
  static constexpr size_t kBoxesPerEffort = 5;

  const Checkpoint& checkpoint_;
  size_t spent_ = 0;
  size_t box_count_ = 0;
};

}  // namespace mechc::drawing

#pragma once

#include <vector>

#include "core/frame/stiffness/element.h"
#include "core/frame/stiffness/supports.h"

// The Cholesky factor K = L L' of the stiffness between a frame's nodes. Eigen orders the nodes and
// factors the matrix. The factor is then kept in blocks of one node by another, since it is solved
// with dozens of times and is three times as quick so.
namespace mechc::frame {

class Factor {
 public:
  // Rejects a frame whose matrix cannot be factored, or not in time, and is then of no use.
  Factor(const Model& model, const std::vector<Element>& elements, const Supports& supports,
         Rejection& rejection);

  // Each has a column for each node. A reduced form has the nodes in an order of the factor's own.
  using ByNode = Eigen::Matrix<double, kNodeUnknowns, Eigen::Dynamic>;

  // Sets `reduced` to L^-1 times the forces. A force on an unknown that is held has no effect.
  void Reduce(const Eigen::Ref<const ByNode>& forces, Eigen::Ref<ByNode> reduced) const;

  // Sets `motion` to the solution of L' motion = reduced. An unknown that is held is zero.
  void Expand(const Eigen::Ref<const ByNode>& reduced, Eigen::Ref<ByNode> motion) const;

  using Block = Eigen::Matrix<double, kNodeUnknowns, kNodeUnknowns>;

  // A block off the diagonal, and the place of its row in the order.
  struct Coupling {
    Eigen::Index row;
    Block block;
  };

 private:
  struct Column {
    Eigen::Index node;
    Block inverse;  // This is the inverse of the block on the diagonal.
    std::vector<Coupling> below;
  };

  std::vector<Column> columns_;
};

// Returns the violation for a frame whose figures rounding would spoil.
Violation TooIllConditioned();

}  // namespace mechc::frame

#pragma once

#include "core/frame/stiffness/element.h"

// How a frame is held. Its joints are rigid and it hangs together, so it is a mechanism only if it
// can move as one rigid body.
//
// A floor holds its nodes up but not sideways. The frame is kept from drifting as if by equal and
// very soft springs at those nodes: they share any sideways force, and the legs are free to splay.
namespace mechc::frame {

class Supports {
 public:
  // Rejects a mechanism, and is then of no use.
  Supports(const Model& model, Rejection& rejection);

  // Returns 1 for each of a node's unknowns that is free, and 0 for each that is held. A few are
  // held only to stop a drift, and take no force once `Balance` has been applied to the loads.
  Eigen::Matrix<double, kNodeUnknowns, 1> Freedom(size_t node) const {
    return freedom_.segment<kNodeUnknowns>(static_cast<Eigen::Index>(node) * kNodeUnknowns);
  }

  // Adds the floor's sideways reactions to the forces on the nodes.
  void Balance(Eigen::Ref<Eigen::VectorXd> forces) const;

  // Moves the nodes as one body, so that those on the floor have not drifted on the whole.
  void Recentre(Eigen::Ref<Eigen::VectorXd> motion) const;

 private:
  Eigen::VectorXd freedom_;
  Eigen::MatrixXd drifts_;  // Each column is a rigid motion that only the soft springs resist.
  Eigen::MatrixXd shares_;  // Each column has the springs' forces that do unit work in that drift.
};

}  // namespace mechc::frame

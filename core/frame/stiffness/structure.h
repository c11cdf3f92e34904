#pragma once

#include "core/frame/stiffness/factor.h"

// A frame's elements, and the one Cholesky factor K = L L' of their first-order stiffness.
//
// A motion or a set of forces has the unknowns of each node, and then the inner modes of each beam.
// The reduced form of a motion is L' times it, and that of forces is L^-1 times them. The
// first-order stiffness is the identity between reduced forms, so second order and buckling need no
// further factor.
namespace mechc::frame {

class Structure {
 public:
  // Rejects a frame whose matrix cannot be factored, or not in time, and is then of no use.
  Structure(const Model& model, const Supports& supports, Rejection& rejection);

  Eigen::Index size() const { return node_unknowns_ + inner_scales_.size(); }
  const std::vector<Element>& elements() const { return elements_; }
  const Eigen::VectorXd& loads() const { return loads_; }

  Eigen::VectorXd Reduced(Eigen::VectorXd forces) const;
  Eigen::VectorXd MotionFrom(const Eigen::VectorXd& reduced) const;

  Element::Unknowns PartOf(const Eigen::VectorXd& motion, size_t beam) const;
  void AddPart(const Element::Unknowns& part, size_t beam, Eigen::VectorXd& forces) const;

  Eigen::VectorXd MeanTensions(const Eigen::VectorXd& motion) const;

  // Returns the reduced forces by which these axial forces add to a reduced motion.
  Eigen::VectorXd Softening(const Eigen::VectorXd& reduced, const Eigen::VectorXd& tensions) const;

 private:
  // Returns a view of the nodes' part of a motion or of forces.
  auto ByNode(auto& all) const {
    return Factor::ByNode::Map(all.data(), kNodeUnknowns, std::ssize(model_.nodes));
  }

  const Model& model_;
  const Supports& supports_;
  Eigen::Index node_unknowns_;
  std::vector<Element> elements_;
  Eigen::VectorXd inner_scales_;  // Each is 1 over the root of an inner mode's stiffness.
  Eigen::VectorXd loads_;
  Factor factor_;
};

}  // namespace mechc::frame

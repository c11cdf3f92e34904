#pragma once

#include <Eigen/SparseCholesky>

#include "core/frame/stiffness/element.h"
#include "core/frame/stiffness/supports.h"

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

  Eigen::Index size() const { return node_unknowns_ + inner_roots_.size(); }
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
  struct Cholesky : Eigen::SimplicialLLT<Eigen::SparseMatrix<double>> {
    // This is known once the pattern has been analysed.
    double Multiplications() const { return m_nonZerosPerCol.cast<double>().squaredNorm(); }
  };

  Eigen::SparseMatrix<double> LowerStiffness() const;

  const Model& model_;
  const Supports& supports_;
  Eigen::Index node_unknowns_;
  std::vector<Element> elements_;
  Eigen::VectorXd inner_roots_;  // These are the square roots of the inner modes' stiffnesses.
  Eigen::VectorXd loads_;
  Cholesky cholesky_;
};

// Returns the violation for a frame whose figures rounding would spoil.
Violation TooIllConditioned();

}  // namespace mechc::frame

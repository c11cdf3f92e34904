#pragma once

#include <vector>

#include <Eigen/SparseCholesky>

#include "core/analysis/unknowns.h"

// The stiffness matrix of Laplace's equation on a mesh, factored once for many loads.
namespace mechc::analysis {

class Laplacian {
 public:
  // Call these in order, with Add once for each cell.
  void Start(Unknowns unknowns);
  void Add(size_t cell, const NodeMatrix& stiffness, double factor);
  void Factor();

  // Takes each cell's loads, and returns its values. They are NaN if the matrix is singular.
  std::vector<NodeValues> Solve(std::vector<NodeValues> loads) const;

 private:
  using Matrix = Eigen::SparseMatrix<double, Eigen::ColMajor, Eigen::Index>;

  Unknowns unknowns_;
  std::vector<Eigen::Triplet<double>> terms_;
  Eigen::SimplicialLDLT<Matrix, Eigen::Upper, Eigen::NaturalOrdering<Eigen::Index>> factors_;
};

}  // namespace mechc::analysis

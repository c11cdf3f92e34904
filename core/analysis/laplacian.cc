#include "core/analysis/laplacian.h"

#include <limits>

namespace mechc::analysis {

void Laplacian::Start(Unknowns unknowns) {
  unknowns_ = std::move(unknowns);
  Eigen::VectorXi counts = Eigen::VectorXi::Zero(unknowns_.count);
  for (const std::array<int, kNodes>& cell : unknowns_.of_cell) {
    for (const int column : cell) {
      if (column == kNone) continue;
      for (const int row : cell) counts[column] += static_cast<int>(row != kNone && row <= column);
    }
  }
  matrix_.resize(unknowns_.count, unknowns_.count);
  matrix_.reserve(counts);
}

// The factorization adds up repeated terms, and takes them in any order.
void Laplacian::Add(size_t cell, const NodeMatrix& stiffness, double factor) {
  const std::array<int, kNodes>& unknown = unknowns_.of_cell[cell];
  for (int j = 0; j < kNodes; ++j) {
    for (int i = 0; i < kNodes; ++i) {
      if (unknown[i] == kNone || unknown[i] > unknown[j]) continue;
      matrix_.insertBackUncompressed(unknown[i], unknown[j]) = factor * stiffness(i, j);
    }
  }
}

void Laplacian::Factor() {
  factors_.compute(matrix_);
  Matrix().swap(matrix_);
}

std::vector<NodeValues> Laplacian::Solve(std::vector<NodeValues> loads) const {
  const auto for_each_node = [&](auto visit) {
    for (size_t cell = 0; cell < loads.size(); ++cell) {
      for (int i = 0; i < kNodes; ++i) visit(loads[cell][i], unknowns_.of_cell[cell][i]);
    }
  };
  Eigen::VectorXd values = Eigen::VectorXd::Zero(unknowns_.count);
  for_each_node([&](double load, int unknown) {
    if (unknown != kNone) values[unknown] += load;
  });
  if (factors_.info() == Eigen::Success) {
    values = factors_.solve(values).eval();
  } else {
    values.setConstant(std::numeric_limits<double>::quiet_NaN());
  }
  for_each_node(
      [&](double& value, int unknown) { value = unknown == kNone ? 0 : values[unknown]; });
  return loads;
}

}  // namespace mechc::analysis

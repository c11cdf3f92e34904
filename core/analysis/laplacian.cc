#include "core/analysis/laplacian.h"

#include <limits>

namespace mechc::analysis {

void Laplacian::Start(Unknowns unknowns) {
  unknowns_ = std::move(unknowns);
  terms_.reserve(kNodes * (kNodes + 1) / 2 * unknowns_.of_cell.size());
}

void Laplacian::Add(size_t cell, const NodeMatrix& stiffness, double factor) {
  const std::array<int, kNodes>& unknown = unknowns_.of_cell[cell];
  for (int i = 0; i < kNodes; ++i) {
    if (unknown[i] == kNone) continue;
    for (int j = 0; j < kNodes; ++j) {
      if (unknown[j] >= unknown[i]) terms_.emplace_back(unknown[i], unknown[j], factor * stiffness(j, i));
    }
  }
}

void Laplacian::Factor() {
  Matrix matrix(unknowns_.count, unknowns_.count);
  matrix.setFromTriplets(terms_.begin(), terms_.end());
  terms_ = decltype(terms_)();
  factors_.compute(matrix);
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
  for_each_node([&](double& value, int unknown) { value = unknown == kNone ? 0 : values[unknown]; });
  return loads;
}

}  // namespace mechc::analysis

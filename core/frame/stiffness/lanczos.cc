#include "core/frame/stiffness/lanczos.h"

#include <random>
#include <utility>

#include <Eigen/Eigenvalues>

namespace mechc::frame {
namespace {

using Eigen::Index;
using Eigen::VectorXd;

// The residual bounds the eigenvalue's error, which is usually near the residual's square.
constexpr double kEigenResidualShare = 1e-3;
// This is a share of the largest eigenvalue of either sign.
constexpr double kNoiseShare = 1e-5;
// After this many steps the error is within the noise, however close the eigenvalues lie. See
// Kuczynski and Wozniakowski, SIAM J. Matrix Anal. Appl. 13 (1992).
constexpr size_t kMostLanczosSteps = 2000;

}  // namespace

Lanczos::Lanczos(Index size, Operator times) : size_(size), times_(std::move(times)) {
  size_t next_check = 6;
  double largest = 0;
  Run([&](const VectorXd& /*vector*/, double diagonal, double below) {
    diagonal_.push_back(diagonal);
    below_.push_back(below);
    largest = std::max({largest, std::abs(diagonal), below});
    const bool is_exhausted = !(below > 1e-10 * largest);
    if (!is_exhausted && diagonal_.size() < next_check) return true;
    next_check += 1 + next_check / 8;
    return !HasConverged() && !is_exhausted && diagonal_.size() < kMostLanczosSteps;
  });
}

void Lanczos::Run(const std::function<bool(const VectorXd&, double, double)>& visit) const {
  std::minstd_rand random(1);
  VectorXd vector(size_);
  for (double& term : vector) term = static_cast<double>(random()) / std::minstd_rand::max() - 0.5;
  vector.normalize();
  VectorXd before = VectorXd::Zero(size_);
  for (double below = 0;;) {
    VectorXd next = times_(vector);
    next -= below * before;
    const double diagonal = next.dot(vector);
    next -= diagonal * vector;
    below = next.norm();
    if (!visit(vector, diagonal, below)) return;
    next /= below;
    before = std::exchange(vector, std::move(next));
  }
}

bool Lanczos::HasConverged() {
  const Index count = std::ssize(diagonal_);
  const VectorXd diagonal = VectorXd::Map(diagonal_.data(), count);
  const VectorXd below = VectorXd::Map(below_.data(), count);
  const double scale = std::max(diagonal.cwiseAbs().maxCoeff(), below.maxCoeff());
  if (scale == 0) return true;
  Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver;
  solver.computeFromTridiagonal(diagonal / scale, below.head(count - 1) / scale,
                                Eigen::EigenvaluesOnly);
  greatest_ = solver.eigenvalues().maxCoeff() * scale;
  noise_ = solver.eigenvalues().cwiseAbs().maxCoeff() * scale * kNoiseShare;
  const double residual = std::abs(Weights()[count - 1]) * below_.back();
  return residual < kEigenResidualShare * std::max(greatest_, noise_);
}

// The last weight is the smallest, so the recurrence is stable from there.
VectorXd Lanczos::Weights() const {
  const Index last = std::ssize(diagonal_) - 1;
  VectorXd weights = VectorXd::Unit(last + 2, last);
  for (Index i = last; i > 0; --i)
    weights[i - 1] =
        ((greatest_ - diagonal_[i]) * weights[i] - below_[i] * weights[i + 1]) / below_[i - 1];
  return weights.head(last + 1).normalized();
}

VectorXd Lanczos::Eigenvector() const {
  const VectorXd weights = Weights();
  VectorXd sum = VectorXd::Zero(size_);
  Run([&, step = Index{0}](const VectorXd& vector, double /*diagonal*/, double /*below*/) mutable {
    sum += weights[step++] * vector;
    return step < weights.size();
  });
  return sum;
}

}  // namespace mechc::frame

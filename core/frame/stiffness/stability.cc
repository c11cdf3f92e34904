#include "core/frame/stiffness/stability.h"

#include <Spectra/SymEigsSolver.h>

namespace mechc::frame {
namespace {

using Eigen::Index;
using Eigen::VectorXd;

// The eigenvalues of a Structure's softening are the reciprocals of the buckling factors. They are
// raised by a little, since Spectra's tolerance is relative and the greatest may be zero.
struct RaisedSoftening {
  using Scalar = double;
  static constexpr double kRaise = 1e-3;

  Index rows() const { return structure.size(); }

  void perform_op(const double* in, double* out) const {
    checkpoint();
    const VectorXd reduced = VectorXd::Map(in, rows());
    VectorXd::Map(out, rows()) = structure.Softening(reduced, tensions) + kRaise * reduced;
  }

  const Structure& structure;
  const VectorXd& tensions;
  const Checkpoint& checkpoint;
};

// Solves x - Softening(x) = loads by conjugate gradients. Eigen's would not tell of a direction
// with no stiffness, for which this returns false.
bool Settle(const Structure& structure, const VectorXd& loads, Equilibrium& state,
            const Checkpoint& checkpoint) {
  constexpr int kMostSteps = 5000;
  constexpr double kResidualShare = 1e-10;
  const auto stiffness_times = [&](const VectorXd& reduced) -> VectorXd {
    return reduced - structure.Softening(reduced, state.tensions);
  };
  VectorXd residual = loads - stiffness_times(state.reduced);
  VectorXd direction = residual;
  for (int step = 0; residual.norm() > kResidualShare * loads.norm(); ++step) {
    checkpoint();
    if (step == kMostSteps) throw NotConverged();
    const VectorXd resistance = stiffness_times(direction);
    const double stiffness = direction.dot(resistance);
    if (!(stiffness > 0)) return false;
    const double before = residual.squaredNorm();
    state.reduced += direction * (before / stiffness);
    residual -= resistance * (before / stiffness);
    direction = residual + direction * (residual.squaredNorm() / before);
  }
  return true;
}

}  // namespace

std::optional<Buckling> BucklingOf(const Structure& structure, const VectorXd& tensions,
                                   const Checkpoint& checkpoint) {
  constexpr Index kBasisSize = 12;
  constexpr Index kMostRestarts = 500;
  // This bounds the factor's relative error, which is usually near its square.
  constexpr double kTolerance = 1e-4;
  RaisedSoftening softening{structure, tensions, checkpoint};
  Spectra::SymEigsSolver solver(softening, 1, kBasisSize);
  solver.init();
  if (solver.compute(Spectra::SortRule::LargestAlge, kMostRestarts, kTolerance) == 0)
    throw NotConverged();
  const double reciprocal = solver.eigenvalues()[0] - RaisedSoftening::kRaise;
  if (reciprocal * kMostBucklingFactor < 1) return std::nullopt;
  return Buckling{1 / reciprocal, structure.MotionFrom(solver.eigenvectors().col(0))};
}

std::optional<Equilibrium> SecondOrder(const Structure& structure, Equilibrium first_order,
                                       const Checkpoint& checkpoint) {
  constexpr int kMostRounds = 200;
  constexpr double kChangeShare = 1e-8;
  const VectorXd loads = first_order.reduced;
  Equilibrium state = std::move(first_order);
  for (int round = 0; round < kMostRounds; ++round) {
    const VectorXd before = state.reduced;
    if (!Settle(structure, loads, state, checkpoint)) break;
    if ((state.reduced - before).norm() <= kChangeShare * before.norm()) return state;
    state.tensions = structure.MeanTensions(structure.MotionFrom(state.reduced));
  }
  return std::nullopt;
}

}  // namespace mechc::frame

#include "core/frame/stiffness/stability.h"

#include "core/frame/stiffness/lanczos.h"

namespace mechc::frame {
namespace {

using Eigen::VectorXd;

// Returns the forces that are out of balance, in their reduced form.
VectorXd ResidualOf(const Structure& structure, const VectorXd& loads, const Equilibrium& state) {
  return loads - state.reduced + structure.Softening(state.reduced, state.tensions);
}

// Takes most of the residual away, by conjugate gradients. Eigen's would not tell of a direction
// with no stiffness, for which this returns false.
bool Settle(const Structure& structure, VectorXd residual, Equilibrium& state,
            const Checkpoint& checkpoint) {
  constexpr int kMostSteps = 5000;
  const double enough = 1e-3 * residual.norm();
  VectorXd direction = residual;
  for (int step = 0; residual.norm() > enough; ++step) {
    checkpoint();
    if (step == kMostSteps) throw NotConverged();
    const VectorXd resistance = direction - structure.Softening(direction, state.tensions);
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

// The eigenvalues of the softening are the reciprocals of the buckling factors.
std::optional<Buckling> BucklingOf(const Structure& structure, const VectorXd& tensions,
                                   const Checkpoint& checkpoint) {
  const Lanczos search(structure.size(),
                       [&structure, tensions, &checkpoint](const VectorXd& reduced) {
                         checkpoint();
                         return structure.Softening(reduced, tensions);
                       });
  if (search.greatest() <= std::max(search.noise(), 1 / kMostBucklingFactor)) return std::nullopt;
  return Buckling{1 / search.greatest(),
                  [&structure, search] { return structure.MotionFrom(search.Eigenvector()); }};
}

std::optional<Equilibrium> SecondOrder(const Structure& structure, Equilibrium first_order,
                                       const Checkpoint& checkpoint) {
  constexpr int kMostRounds = 200;
  constexpr double kResidualShare = 1e-9;
  const VectorXd loads = first_order.reduced;
  Equilibrium state = std::move(first_order);
  for (int round = 0; round < kMostRounds; ++round) {
    VectorXd residual = ResidualOf(structure, loads, state);
    if (residual.norm() <= kResidualShare * state.reduced.norm()) return state;
    if (!Settle(structure, std::move(residual), state, checkpoint)) break;
    state.tensions = structure.MeanTensions(structure.MotionFrom(state.reduced));
  }
  return std::nullopt;
}

}  // namespace mechc::frame

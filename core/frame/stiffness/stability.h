#pragma once

#include "core/frame/stiffness/structure.h"

// Buckling and second-order equilibrium, by iterations on a Structure's one factor.
namespace mechc::frame {

// A frame that this factor on its loads does not buckle is said not to buckle.
inline constexpr double kMostBucklingFactor = 1e6;

struct Buckling {
  double factor;
  std::function<Eigen::VectorXd()> motion;  // This takes as long again as finding the factor.
};

// Finds the least positive factor on these axial forces at which the frame has no stiffness left.
// The structure and the checkpoint must outlive the result.
std::optional<Buckling> BucklingOf(const Structure& structure, const Eigen::VectorXd& tensions,
                                   const Checkpoint& checkpoint);

struct Equilibrium {
  Eigen::VectorXd reduced;   // This is the reduced motion.
  Eigen::VectorXd tensions;  // These are the axial forces that bear on the bending.
};

// Starts from the first-order state, and repeats until the axial forces are those of the motion.
// Returns nothing if the frame gives way first, and throws NotConverged if rounding defeats it.
std::optional<Equilibrium> SecondOrder(const Structure& structure, Equilibrium first_order,
                                       const Checkpoint& checkpoint);

struct NotConverged : std::exception {};

}  // namespace mechc::frame

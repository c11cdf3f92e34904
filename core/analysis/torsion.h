#pragma once

#include <vector>

#include "core/geometry/effort.h"

// The finite-element solver for Saint-Venant torsion, which also bounds its own error.
namespace mechc::analysis {

struct Elements;

struct Torsion {
  double constant;
  double relative_error;  // This is the error of `constant`, as a share of it.
  double warping_constant;
  Point shear_centre;
  size_t element_count;
};

// Solves the problem twice. Any warping function overestimates the torsion constant, and any
// Prandtl stress function underestimates it, so the true value lies between. The gap is the
// integral of the squared difference of their stresses. `errors` gets each element's part of it.
Torsion SolveTorsion(const Elements& mesh, std::vector<double>& errors,
                     const Checkpoint& checkpoint);

}  // namespace mechc::analysis

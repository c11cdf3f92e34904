#pragma once

#include "core/section/section.h"

// The stiffness of a shell and its straps, bent to one curvature. An area is EA, in N, and a second
// moment is EI, in N mm2.
namespace mechc {

struct Stiffness {
  Inertia bonded;   // Shell and straps bend as one body, about its neutral axis.
  Inertia sliding;  // No force acts along a strap, so each bends about its own centre.
};

// These are GJ, in N mm2.
struct TorsionalStiffness {
  double bonded;
  double sliding;
};

Stiffness StiffnessOf(const Section& section, double shell_modulus_mpa, double strap_modulus_mpa);

// Returns the stiffness at an unglued cut through the shell, which only the straps cross. It is
// zero if there are no straps. Contact between the faces of the cut is not counted.
Stiffness StiffnessAtCut(const Section& section, double strap_modulus_mpa);
TorsionalStiffness TorsionAtCut(const Section& section, double strap_shear_modulus_mpa);

}  // namespace mechc

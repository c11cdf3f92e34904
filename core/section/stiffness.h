#pragma once

#include "core/section/section.h"

namespace mechc {

// EI in N mm2 about the principal axes, of shell and straps bent to one curvature.
struct Stiffness {
  PrincipalAxes bonded;   // As one body, about its neutral axis.
  PrincipalAxes sliding;  // With no force along a strap, so that each bends about its own centre.
};

Stiffness StiffnessOf(const Section& section, double shell_modulus_mpa, double strap_modulus_mpa);

// The stiffness at a dry cut through the shell, which only the straps cross. It is zero if there
// are none. Nothing is counted for the cut's faces bearing on each other.
Stiffness StiffnessAtCut(const Section& section, double strap_modulus_mpa);

}  // namespace mechc

#pragma once

#include "core/section/section.h"

// The bending stiffness EI of a shell and its straps, bent to one curvature. It is in N mm2, about
// the principal axes.
namespace mechc {

struct Stiffness {
  PrincipalAxes bonded;   // Shell and straps bend as one body, about its neutral axis.
  PrincipalAxes sliding;  // No force acts along a strap, so each bends about its own centre.
};

Stiffness StiffnessOf(const Section& section, double shell_modulus_mpa, double strap_modulus_mpa);

// Returns the stiffness at an unglued cut through the shell, which only the straps cross. It is
// zero if there are no straps. Contact between the faces of the cut is not counted.
Stiffness StiffnessAtCut(const Section& section, double strap_modulus_mpa);

}  // namespace mechc

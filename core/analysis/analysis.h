#pragma once

#include "core/analysis/torsion.h"
#include "core/section/section.h"

// The torsion and plastic bending figures of a section's printed material, in its own coordinates.
namespace mechc {

struct Analysis {
  analysis::Torsion torsion;
  double warping_error;   // This is an estimate, in mm6.
  Point plastic_modulus;  // Its x and y are the moduli for bending about x and about y.
};

// Refines a mesh until the torsion constant is within 0.1%, or else throws TooIntricate.
Analysis Analyze(const Section& section, const Checkpoint& checkpoint = NeverStop);

}  // namespace mechc

#pragma once

#include <optional>

#include "core/analysis/findings.h"
#include "core/analysis/options.h"
#include "core/section/stiffness.h"

// Torsion, shear, plastic bending and stresses, in a section's own coordinates. Each figure of a
// composite is weighted by its materials' moduli or strengths. For any other section those are 1.
namespace mechc {

// These are one figure for bending about each of four axes, or for a force along each.
struct ByAxis {
  double x;
  double y;
  double major;
  double minor;
};

struct Analysis {
  // Separate bodies have none of these.
  struct Flexure {
    double warping;
    double warping_error;  // This is an estimate, in the units of `warping`.
    Point shear_centre;
    ByAxis shear_area;
    ByAxis monosymmetry;
  };

  // A composite has these only if every material has a yield strength.
  struct Plastic {
    ByAxis modulus;
    Point centroid;
  };

  Inertia bending;
  ByAxis elastic_modulus;
  double torsion;
  double torsion_relative_error;
  size_t element_count;
  std::optional<Flexure> flexure{};
  std::optional<Plastic> plastic{};
  std::optional<Stresses> stresses{};
  std::optional<TorsionalStiffness> member_torsion{};  // Only a member has this, between its cuts.
};

// Each returns nothing if no analysis is asked for, or if `rejection` then has a fault. It adds one
// for an option that does not suit, or for too much detail.
std::optional<Analysis> Analyze(const Section& section, const AnalysisOptions& options,
                                Rejection& rejection, const Checkpoint& checkpoint = NeverStop);
std::optional<Analysis> Analyze(const Member& member, const AnalysisOptions& options,
                                Rejection& rejection, const Checkpoint& checkpoint = NeverStop);

Findings FindingsOf(Analysis analysis);

}  // namespace mechc

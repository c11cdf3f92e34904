#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/geometry/moments.h"

// The constants of torsion and flexure on one mesh, each with its error and where that lies.
namespace mechc::analysis {

class ShearSolver;

struct Estimate {
  double value = 0;
  double error = 0;
  std::vector<double> cell_errors{};  // These add up to `error`.
};

// Only a section of one body has these.
struct FlexureConstants {
  Estimate warping;    // This is E Iw.
  Point shear_centre;  // It is Trefftz's.
  double shear_centre_error;
  // These are 1 / (G As) along the major axis and the minor one, and the term between the two.
  std::array<Estimate, 2> compliance;
  double cross_compliance;
};

struct Constants {
  Estimate torsion;  // This is G J.
  std::optional<FlexureConstants> flexure{};
};

// This is what flexure needs to know of a section whose elastic centroid is the origin.
struct Flexure {
  PrincipalAxes stiffness;
  double poisson_ratio;
};

Constants ConstantsOf(const ShearSolver& solver, const std::optional<Flexure>& flexure);

}  // namespace mechc::analysis

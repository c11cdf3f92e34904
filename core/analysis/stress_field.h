#pragma once

#include <array>
#include <vector>

#include "core/analysis/shear_flow.h"
#include "core/analysis/stresses.h"

// The stresses under one set of loads on one mesh, and the zones round sharp corners that do not
// count.
namespace mechc::analysis {

// This is the strain along the beam, which is a plane.
struct Strain {
  double at_origin;
  Point gradient;

  double At(Point point) const { return at_origin + Dot(gradient, point); }
};

enum Measure { kShear, kVonMises };

// A cell is searched at a lattice of points, which run in rows from its first side.
inline constexpr int kLatticeSteps = 6;
inline constexpr int kLatticePoints = (kLatticeSteps + 1) * (kLatticeSteps + 2) / 2;

// The solver must outlive the field.
class StressField {
 public:
  StressField(const ShearSolver& solver, ShearFlow flow, Strain strain,
              const std::vector<Point>& corners, double corner_distance);

  const ShearSolver& solver() const { return solver_; }
  const Box& box(size_t cell) const { return boxes_[cell]; }

  // Glue has no Young's modulus, and its stress is of no interest.
  bool IsGlue(size_t cell) const { return solver_.material(cell).modulus_mpa == 0; }

  Samples<kLatticePoints> OnLattice(size_t cell) const;

  template <int kCount>
  ShearStresses<kCount> Shear(size_t cell, const Samples<kCount>& samples) const {
    return flow_.At(cell, samples, solver_.material(cell).shear_modulus_mpa);
  }

  // Takes the size of the shear stress at the points.
  template <int kCount>
  Scalars<kCount> Measured(Measure measure, size_t cell, const Vectors<kCount>& points,
                           const Scalars<kCount>& shear) const {
    if (measure == kShear) return shear;
    const Scalars<kCount> normal =
        solver_.material(cell).modulus_mpa *
        (strain_.at_origin + strain_.gradient.x * points.x + strain_.gradient.y * points.y);
    return (normal.square() + 3 * shear.square()).sqrt();
  }

  // Returns the square of each point's distance from a corner, over that of the distance left out.
  template <int kCount>
  Scalars<kCount> Remoteness(size_t cell, const Vectors<kCount>& points) const {
    Scalars<kCount> least = Scalars<kCount>::Constant(Box::kFar);
    for (const Point corner : corners_near_[cell]) {
      least = least.min((points.x - corner.x).square() + (points.y - corner.y).square());
    }
    return least / (corner_distance_ * corner_distance_);
  }

  // Returns the greatest stress that counts in a cell. It is 0 if none does.
  Peak PeakIn(size_t cell, Measure measure) const;

  std::vector<StressMap::Facet> Facets() const;

 private:
  template <size_t kCount>
  std::array<Point, kCount> MovedClear(size_t cell, std::array<Point, kCount> points) const;

  const ShearSolver& solver_;
  ShearFlow flow_;
  Strain strain_;
  double corner_distance_;
  std::vector<Box> boxes_;
  std::vector<std::vector<Point>> corners_near_;
};

}  // namespace mechc::analysis

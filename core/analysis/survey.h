#pragma once

#include <vector>

#include "core/analysis/shear_flow.h"
#include "core/analysis/stresses.h"

// The search of one mesh for the greatest shear and von Mises stresses away from sharp corners.
namespace mechc::analysis {

// This is the strain along the beam, which is a plane.
struct Strain {
  double at_origin;
  Point gradient;

  double At(Point point) const { return at_origin + Dot(gradient, point); }
};

// The solver and the flow must outlive the survey. It skips a material of no Young's modulus.
class Survey {
 public:
  Survey(const ShearSolver& solver, const ShearFlow& flow, Strain strain,
         const std::vector<Point>& corners, double corner_distance);

  // Returns the cells that keep a material's greatest stresses in doubt, the worst first.
  std::vector<size_t> CellsToRefine() const;

  // Raises `shear` and `von_mises` to the greatest in this region. Returns false if all of the
  // region is too near a corner.
  bool FindPeaks(int region, Peaks& peaks) const;

  std::vector<StressMap::Facet> Facets() const;

 private:
  static constexpr int kSteps = 6;
  static constexpr int kLatticePoints = (kSteps + 1) * (kSteps + 2) / 2;
  enum Measure { kShear, kVonMises };

  // This is what a lattice of points shows of one measure of stress in one cell.
  struct Reading {
    double greatest = -1;  // It is negative if every point is too near a corner.
    double ceiling = -1;   // The stress between the points is unlikely to be more than this.
    double doubt = 0;
  };

  struct Surveyed {
    Box box;
    std::vector<size_t> corners;  // These are the corners that may be near.
    double shear_doubt = 0;
    double arc_doubt = 0;  // This is the part of `shear_doubt` that a curved side causes.
    std::array<Reading, 2> readings;
  };

  // This is a cell that may hold a greatest stress, and whose two solutions are too far apart.
  struct Doubt {
    size_t cell;
    double excess;  // They are this many times too far apart.
  };

  static const std::array<Point, kLatticePoints>& Lattice();
  Samples<kLatticePoints> OnLattice(size_t cell) const;
  template <int kCount>
  Scalars<kCount> Measured(Measure measure, size_t cell, const Vectors<kCount>& points,
                           const Scalars<kCount>& shear) const;
  template <int kCount>
  Scalars<kCount> SquaredCornerDistance(size_t cell, const Vectors<kCount>& points) const;
  void Read(size_t cell);
  std::vector<Doubt> Doubts() const;
  double OwnError(size_t cell) const;
  template <size_t kCount>
  std::array<Point, kCount> MovedClear(size_t cell, std::array<Point, kCount> points) const;
  Peak Climb(Measure measure, size_t cell) const;

  const ShearSolver& solver_;
  const ShearFlow& flow_;
  Strain strain_;
  const std::vector<Point>& corners_;
  double corner_distance_;
  std::vector<Surveyed> cells_;
};

}  // namespace mechc::analysis

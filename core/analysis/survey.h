#pragma once

#include <array>
#include <vector>

#include "core/analysis/stress_field.h"

// The search of one mesh for each material's greatest stresses, and for what keeps them in doubt.
namespace mechc::analysis {

// The field must outlive the survey.
class Survey {
 public:
  explicit Survey(const StressField& field);

  // Returns the cells that keep a material's greatest stresses in doubt, the worst first.
  std::vector<size_t> CellsToRefine() const;

  // Raises `shear` and `von_mises` to the greatest in this region. Returns false if all of the
  // region is too near a corner.
  bool FindPeaks(int region, Peaks& peaks) const;

 private:
  // This has the size of the shear stress at each point of a cell's lattice, and the doubt in that.
  struct Lattice {
    Vectors<kLatticePoints> at;
    Scalars<kLatticePoints> remoteness;
    Scalars<kLatticePoints> shear;
    Scalars<kLatticePoints> doubt;
    double arc_doubt;
  };

  // This is what the lattice shows of one measure of stress in one cell.
  struct Reading {
    double greatest = -1;  // It is negative if every point is too near a corner.
    double ceiling = -1;   // The stress between the points is unlikely to be more than this.
    double slack = 0;      // This is the part of `ceiling` that lies between the points.
  };

  struct Surveyed {
    double shear_doubt = 0;
    double arc_doubt = 0;  // This is the part of `shear_doubt` that a curved side causes.
    std::array<Reading, 2> readings;
  };

  // This is a cell that may hold a greatest stress, and whose two solutions are too far apart.
  struct Doubt {
    size_t cell;
    double excess;  // They are this many times too far apart.
  };

  Lattice LatticeOf(size_t cell) const;
  void Read(size_t cell);
  double DoubtNear(double peak, Measure measure, size_t cell) const;
  std::vector<Doubt> Doubts() const;
  double OwnError(size_t cell) const;

  const StressField& field_;
  const ShearSolver& solver_;
  std::vector<Surveyed> cells_;
};

}  // namespace mechc::analysis

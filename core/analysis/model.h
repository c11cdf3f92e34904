#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/analysis/constants.h"
#include "core/analysis/mesher.h"
#include "core/analysis/stresses.h"

// The finite-element model of a section, which refines its mesh until what is asked for is right.
namespace mechc::analysis {

// This is thrown if all of a material lies within the distance that is left out round corners.
struct NothingBeyondCorners : std::exception {
  explicit NothingBeyondCorners(double distance) : corner_distance(distance) {}

  double corner_distance;
};

// Every member may throw TooIntricate. The checkpoint must outlive the model.
class Model {
 public:
  // Without Poisson's ratio, the model finds torsion alone. The ratio is that of the strains, so
  // it need not agree with the materials' moduli.
  Model(std::vector<Region> regions, std::optional<double> poisson_ratio,
        const Checkpoint& checkpoint);
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  ~Model();

  // These are moved so that the elastic centroid is the origin, as the constants' places are.
  const std::vector<Region>& regions() const { return regions_; }
  const Inertia& stiffness() const { return stiffness_; }
  const Constants& constants() const { return constants_; }
  size_t cell_count() const { return constants_.torsion.cell_errors.size(); }

  // Returns the stresses in each region that has a Young's modulus, at their places in the section.
  // A shear force needs `constants().flexure`. It may throw NothingBeyondCorners.
  Stresses StressesUnder(const Loads& loads, bool wants_facets);

  // Returns the distance that is left out round sharp corners if the loads give none.
  double DefaultCornerDistance() const;

 private:
  // Returns false if the mesh would be too large.
  bool Remesh();
  const ShearSolver& Solver();
  void Converge(const std::optional<Flexure>& flexure);

  const Checkpoint& checkpoint_;
  Inertia stiffness_;
  std::vector<Region> regions_;
  double poisson_ratio_;
  double mean_thickness_;
  Mesher mesher_;
  Mesh mesh_;  // It is empty if it would be too large.
  std::unique_ptr<ShearSolver> solver_;
  Constants constants_;
};

// Returns the model of one material whose moduli and yield strength are all 1, so that its
// stiffnesses are the section's own constants.
Model UniformModel(std::string name, std::vector<Loop> loops, double poisson_ratio,
                   const Checkpoint& checkpoint);

}  // namespace mechc::analysis

#pragma once

#include <vector>

#include "core/analysis/laplacian.h"
#include "core/geometry/effort.h"

// The shear stress in a section under Saint-Venant's torsion and flexure. It is
//
//     tau = G (grad w + prestrain),   with div tau = -source, and no flow through a free edge.
//
// It is found twice. The displacement w gives a stress that is compatible, and a stress function
// gives one that is in equilibrium. By the theorem of Prager and Synge, the true stress is as far
// from their mean, in energy, as each of them is.
namespace mechc::analysis {

// The source is the rate at which normal stress changes along the beam. In a cell it is linear.
struct Source {
  Point centre;
  double value = 0;
  Point slope{};

  double At(Point point) const { return value + Dot(slope, point - centre); }

  template <int kCount>
  Scalars<kCount> At(const Vectors<kCount>& points) const {
    return value + slope.x * (points.x - centre.x) + slope.y * (points.y - centre.y);
  }

  // Returns a flow that carries the source straight toward the centre.
  template <int kCount>
  Vectors<kCount> Drain(const Vectors<kCount>& points) const {
    return Vectors<kCount>{centre.x - points.x, centre.y - points.y} * (At(points) / 3 + value / 6);
  }
};

// This is the shear strain that a section has before it warps.
struct Prestrain {
  double twist = 0;  // It is in radians for each mm of the beam.
  Point
      contraction{};  // This is Poisson's ratio times the rate of change of the strain's gradient.

  template <int kCount>
  Vectors<kCount> At(const Vectors<kCount>& points) const {
    const Scalars<kCount> saddle = (points.x.square() - points.y.square()) / 2;
    const Scalars<kCount> product = points.x * points.y;
    return {-twist * points.y - contraction.x * saddle - contraction.y * product,
            twist * points.x - contraction.x * product + contraction.y * saddle};
  }
};

template <int kCount>
struct ShearStresses {
  Vectors<kCount> compatible;
  Vectors<kCount> balanced;

  Vectors<kCount> Mean() const { return (compatible + balanced) * 0.5; }
  Vectors<kCount> Gap() const { return balanced - compatible; }
};

// Each list has an entry for each cell, but that `sources` is empty if there are none.
struct ShearFlow {
  Prestrain prestrain;
  std::vector<Source> sources;
  std::vector<NodeValues> displacement{};
  std::vector<NodeValues> stress_function{};

  template <int kCount>
  ShearStresses<kCount> At(size_t cell, const Samples<kCount>& samples, double modulus) const {
    const Vectors<kCount> strain = samples.Gradient(displacement[cell]) + prestrain.At(samples.at);
    const Vectors<kCount> curl = samples.Gradient(-stress_function[cell]).Left();
    return {strain * modulus, sources.empty() ? curl : curl + sources[cell].Drain(samples.at)};
  }
};

// The mesh and the regions must outlive the solver.
class ShearSolver {
 public:
  ShearSolver(const Mesh& mesh, const std::vector<Region>& regions, const Checkpoint& checkpoint);

  const Mesh& mesh() const { return mesh_; }
  size_t size() const { return mesh_.cells.size(); }
  size_t BodyCount() const { return std::ranges::count(forest_, kNone, &Branch::side); }
  const Nodes& nodes(size_t cell) const { return nodes_[cell]; }
  const Element& element(size_t cell) const { return elements_[cell]; }
  const SolidMaterial& material(size_t cell) const {
    return regions_[mesh_.cells[cell].region].material;
  }
  Point Centre(size_t cell) const { return {nodes_[cell].x.mean(), nodes_[cell].y.mean()}; }

  // Returns the sources for a strain whose gradient changes at this rate along the beam, if any.
  std::vector<Source> FlexureSources(Point rate) const;

  // Sources need a section of one body. What they add up to is taken off, evenly in strain.
  ShearFlow Solve(const Prestrain& prestrain, std::vector<Source> sources = {}) const;

 private:
  void Balance(std::vector<Source>& sources) const;
  std::array<double, kRimNodes> DrainThroughRim(size_t cell, const Source& source) const;
  std::vector<NodeValues> BalancingFunction(const std::vector<Source>& sources) const;

  const Mesh& mesh_;
  const std::vector<Region>& regions_;
  const Checkpoint& checkpoint_;
  std::vector<Branch> forest_;
  std::vector<Nodes> nodes_;
  std::vector<Element> elements_;
  Laplacian displacement_;
  Laplacian stress_function_;
};

}  // namespace mechc::analysis

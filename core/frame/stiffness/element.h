#pragma once

#include <Eigen/Core>

#include "core/frame/response.h"

// One beam as one finite element, in its principal axes. In each of the two planes its deflection
// is a polynomial of degree 9: Hermite's four cubics for the ends, and six inner modes that leave
// the ends alone. The inner modes give the bending between the nodes, so that no beam is cut up
// for second order or for buckling. Their curvatures are Legendre's polynomials, so in first order
// they are coupled to nothing, and take no room in the frame's matrix.
namespace mechc::frame {

inline constexpr Eigen::Index kNodeUnknowns = 6;  // A displacement is followed by a rotation.
inline constexpr Eigen::Index kEndUnknowns = 2 * kNodeUnknowns;
inline constexpr Eigen::Index kInnerModes = 6;
inline constexpr Eigen::Index kInnerUnknowns = 2 * kInnerModes;

inline Eigen::Vector3d ToEigen(Xyz xyz) { return {xyz.x, xyz.y, xyz.z}; }
inline Xyz ToXyz(const Eigen::Vector3d& vector) { return {vector.x(), vector.y(), vector.z()}; }

class Element {
 public:
  // These are the unknowns of both nodes, in the world's axes, and then the inner modes of each
  // plane. The same type holds the forces that go with them.
  using Unknowns = Eigen::Matrix<double, kEndUnknowns + kInnerUnknowns, 1>;

  Element(const Beam& beam, const CrossSection& section);

  Eigen::Matrix<double, kEndUnknowns, kEndUnknowns> EndStiffness() const;
  // Each inner mode's stiffness is a single number.
  Eigen::Matrix<double, kInnerUnknowns, 1> InnerStiffness() const;

  // Returns the forces that do the same work as the load along the beam.
  Unknowns SpreadLoad() const;
  Unknowns ElasticForces(const Unknowns& motion) const;
  // Returns the forces by which an axial force resists the motion, or adds to it.
  Unknowns GeometricForces(const Unknowns& motion, double mean_tension) const;
  double MeanTension(const Unknowns& motion) const;

  // The state of the axis at one place. The strain's gradient is in the section's x and y.
  struct Station {
    Xyz displacement;
    double strain;
    Point strain_gradient;
  };

  // The function takes a share of the way from the start to the end.
  std::function<Station(double share)> Stations(const Unknowns& motion) const;

  // The shapes of each plane are a column: deflection and slope at the start, the same at the end,
  // and then the inner modes. A slope is multiplied by the length.
  using Bending = Eigen::Matrix<double, 4 + kInnerModes, 2>;

 private:
  Bending BendingOf(const Unknowns& motion) const;
  // Returns the forces at the ends and on the inner modes that these forces on the shapes make.
  Unknowns ForcesOf(const Bending& forces) const;
  // Returns the end's displacement or rotation along the beam, less the start's.
  double Difference(const Unknowns& motion, Eigen::Index first) const;

  double length_;
  double axial_stiffness_;
  double torsional_stiffness_;
  Eigen::Vector2d bending_stiffness_;    // These are EI / L^3, for deflection along u and along v.
  Point major_;                          // This is u, in the section's axes.
  Eigen::Matrix<double, 3, 2> across_;   // These are u and v, in the world's axes.
  Eigen::Matrix<double, 3, 2> turning_;  // A rotation about these gives a slope along u and v.
  Eigen::Vector3d along_;
  Eigen::Vector3d load_;
};

}  // namespace mechc::frame

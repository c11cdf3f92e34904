#include "core/analysis/constants.h"

#include <Eigen/Cholesky>

#include "core/analysis/shear_flow.h"

namespace mechc::analysis {
namespace {

using GaussStresses = ShearStresses<kGaussPoints>;

// These are the integrals over one cell that the constants are made of.
class CellIntegrals {
 public:
  CellIntegrals(const ShearSolver& solver, size_t cell)
      : cell_(cell),
        element_(solver.element(cell)),
        modulus_(solver.material(cell).shear_modulus_mpa) {
    for (int side = 0; side < 3; ++side) {
      const Edge edge = solver.mesh().Side(solver.mesh().cells[cell], side);
      stray_area_ += StrayArea(edge);
      length_ = std::max(length_, edge.PathLength());
    }
  }

  double length() const { return length_; }

  GaussStresses Stresses(const ShearFlow& flow) const { return flow.At(cell_, element_, modulus_); }

  // Returns the work that one stress does on the strain of another, as the mean of both solutions.
  double Work(const GaussStresses& a, const GaussStresses& b) const {
    return element_.Integral(a.compatible.Dot(b.compatible) + a.balanced.Dot(b.balanced)) /
           (2 * modulus_);
  }

  double GapWork(const GaussStresses& a, const GaussStresses& b) const {
    return element_.Integral(a.Gap().Dot(b.Gap())) / modulus_;
  }

  double Torque(const GaussStresses& stresses) const {
    return element_.Integral(stresses.Mean().Dot(element_.at.Left()));
  }

  // Adds the cell's part to the work of a stress on itself. The two solutions bound that work, and
  // differ by the work of their gap. Material between an arc and the mesh would add its area times
  // its squared stress. That is doubled, since the samples lie further in, where stress is less.
  void AddEnergy(const GaussStresses& stresses, Estimate& energy) const {
    const double peak = stresses.compatible.Dot(stresses.compatible).maxCoeff() / modulus_;
    energy.Add(Work(stresses, stresses), GapWork(stresses, stresses) / 2 + 2 * peak * stray_area_);
  }

 private:
  size_t cell_;
  const Element& element_;
  double modulus_;
  double stray_area_ = 0;
  double length_ = 0;
};

// Returns the integrals of the products of x, y, 1 and a field, with x and y from this origin.
Eigen::Matrix4d Products(const Element& element, const NodeValues& field, Point origin) {
  Eigen::Matrix<double, kGaussPoints, 4> factors;
  factors << element.at.x - origin.x, element.at.y - origin.y, Scalars<kGaussPoints>::Ones(),
      element.Values(field);
  return factors.transpose().lazyProduct((element.weights.matrix().asDiagonal() * factors).eval());
}

Source BestPlane(const Eigen::Matrix4d& products, Point origin) {
  const Eigen::Vector3d plane =
      products.topLeftCorner<3, 3>().ldlt().solve(products.topRightCorner<3, 1>());
  return {origin, plane.z(), {plane.x(), plane.y()}};
}

// Twisting about another point adds a plane to the warping. The warping about the shear centre is
// what is left when the plane that fits best is taken off.
std::vector<NodeValues> WarpingAboutShearCentre(const ShearSolver& solver,
                                                const ShearFlow& twisted) {
  std::vector<NodeValues> warping = twisted.displacement;
  Eigen::Matrix4d products = Eigen::Matrix4d::Zero();
  for (size_t cell = 0; cell < solver.size(); ++cell) {
    products +=
        solver.material(cell).modulus_mpa * Products(solver.element(cell), warping[cell], {});
  }
  const Source plane = BestPlane(products, {});
  for (size_t cell = 0; cell < solver.size(); ++cell) {
    warping[cell] -= plane.At(solver.nodes(cell)).matrix();
  }
  return warping;
}

// The error of the warping constant is the work that the error of torsion does on that of the
// adjoint problem, whose source is the warping itself. The work of their two gaps corrects it.
Estimate WarpingStiffness(const ShearSolver& solver, const ShearFlow& twisted) {
  // What is then left is typically well under this share of its bound.
  constexpr double kShareOfBound = 0.4;
  // The part of the source that is not linear acts over about this share of a cell's length.
  constexpr double kShareOfLength = 0.15;

  const std::vector<NodeValues> warping = WarpingAboutShearCentre(solver, twisted);
  std::vector<Source> sources;
  for (size_t cell = 0; cell < solver.size(); ++cell) {
    const NodeValues stress = solver.material(cell).modulus_mpa * warping[cell];
    const Point centre = solver.Centre(cell);
    sources.push_back(BestPlane(Products(solver.element(cell), stress, centre), centre));
  }
  const ShearFlow adjoint = solver.Solve({}, sources);

  Estimate stiffness;
  for (size_t cell = 0; cell < solver.size(); ++cell) {
    const CellIntegrals integrals(solver, cell);
    const Element& element = solver.element(cell);
    const SolidMaterial& material = solver.material(cell);
    const GaussStresses torsion = integrals.Stresses(twisted);
    const GaussStresses dual = integrals.Stresses(adjoint);
    const Scalars<kGaussPoints> warp = element.Values(warping[cell]);
    const Scalars<kGaussPoints> missed_flow =
        (material.modulus_mpa * warp - sources[cell].At(element.at)) * kShareOfLength *
        integrals.length();
    const double dual_gap = integrals.GapWork(dual, dual) +
                            element.Integral(missed_flow.square()) / material.shear_modulus_mpa;
    stiffness.Add(
        material.modulus_mpa * element.Integral(warp.square()) + integrals.GapWork(torsion, dual),
        kShareOfBound * std::sqrt(integrals.GapWork(torsion, torsion) * dual_gap));
  }
  stiffness.value = std::max(stiffness.value, 0.0);
  return stiffness;
}

FlexureConstants FlexureConstantsOf(const ShearSolver& solver, const ShearFlow& twisted,
                                    const Flexure& flexure) {
  const Point major = Direction(flexure.stiffness.angle_deg);
  // Each flow is that of a unit force along one axis, which bends the beam about the other.
  const auto flows =
      Mapped(std::array{major / flexure.stiffness.minor, Left(major) / flexure.stiffness.major},
             [&](Point rate) {
               return solver.Solve({.contraction = rate * flexure.poisson_ratio},
                                   solver.FlexureSources(rate));
             });

  FlexureConstants constants{WarpingStiffness(solver, twisted), {}, {}, 0};
  std::array<double, 2> torques{};
  for (size_t cell = 0; cell < solver.size(); ++cell) {
    const CellIntegrals integrals(solver, cell);
    const GaussStresses torsion = integrals.Stresses(twisted);
    const std::array stresses{integrals.Stresses(flows[0]), integrals.Stresses(flows[1])};
    for (int axis = 0; axis < 2; ++axis) {
      integrals.AddEnergy(stresses[axis], constants.compliance[axis]);
      // Poisson's ratio adds a torque, which is the work on torsion. Trefftz's centre leaves it
      // out.
      torques[axis] += integrals.Torque(stresses[axis]) - integrals.Work(stresses[axis], torsion);
    }
    constants.cross_compliance += integrals.Work(stresses[0], stresses[1]);
  }
  constants.shear_centre = major * torques[1] - Left(major) * torques[0];
  return constants;
}

}  // namespace

Constants ConstantsOf(const ShearSolver& solver, const std::optional<Flexure>& flexure) {
  const ShearFlow twisted = solver.Solve({.twist = 1});
  Constants constants;
  for (size_t cell = 0; cell < solver.size(); ++cell) {
    const CellIntegrals integrals(solver, cell);
    integrals.AddEnergy(integrals.Stresses(twisted), constants.torsion);
  }
  if (flexure && solver.BodyCount() == 1) {
    constants.flexure = FlexureConstantsOf(solver, twisted, *flexure);
  }
  return constants;
}

}  // namespace mechc::analysis

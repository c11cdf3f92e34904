#include "core/frame/stiffness/element.h"

namespace mechc::frame {
namespace {

constexpr Eigen::Index kShapes = Element::Bending::RowsAtCompileTime;
using Square = Eigen::Matrix<double, kShapes, kShapes>;
// A polynomial is its coefficients of the powers of t, which runs from -1 at the start to 1.
using Polynomial = Eigen::Matrix<double, kShapes, 1>;

// Each column is one shape's polynomial.
Square ShapePolynomials() {
  Square legendre = Square::Identity();
  for (Eigen::Index n = 1; n + 1 < kShapes; ++n) {
    Polynomial times_t = Polynomial::Zero();
    times_t.tail<kShapes - 1>() = legendre.col(n).head<kShapes - 1>();
    const auto order = static_cast<double>(n);
    legendre.col(n + 1) = ((2 * order + 1) * times_t - order * legendre.col(n - 1)) / (order + 1);
  }
  // Returns the integral of a Legendre polynomial, from t = -1.
  const auto integral = [&](Eigen::Index n) -> Polynomial {
    return (legendre.col(n + 1) - legendre.col(n - 1)) / static_cast<double>(2 * n + 1);
  };
  Square shapes = Square::Zero();
  shapes.topLeftCorner<4, 4>() =
      Eigen::Matrix4d{{4, -6, 0, 2}, {1, -1, -1, 1}, {4, 6, 0, -2}, {-1, -1, 1, 1}}.transpose() / 8;
  for (Eigen::Index n = 2; n < 2 + kInnerModes; ++n) {
    // This scale gives each inner mode a mean square curvature of 1.
    const double scale = 4 * std::sqrt(static_cast<double>(2 * n + 1));
    shapes.col(n + 2) = (integral(n + 1) - integral(n - 1)) / scale;
  }
  return shapes;
}

// Returns the means over the beam of t^power times the products of the polynomials.
Square MeanProducts(const Square& polynomials, Eigen::Index power) {
  const Square means = Square::NullaryExpr([power](Eigen::Index i, Eigen::Index j) {
    return (i + j + power) % 2 == 0 ? 1 / static_cast<double>(i + j + power + 1) : 0;
  });
  return polynomials.transpose() * means * polynomials;
}

// Returns the derivatives along a beam of length 1.
Square Derivatives(const Square& polynomials) {
  Square derivatives = Square::Zero();
  for (Eigen::Index power = 1; power < kShapes; ++power)
    derivatives.row(power - 1) = 2 * static_cast<double>(power) * polynomials.row(power);
  return derivatives;
}

// What all elements share, for a length of 1.
struct Basis {
  Square shapes = ShapePolynomials();
  Square curvatures = Derivatives(Derivatives(shapes));
  Eigen::Matrix4d hermite{{12, 6, -12, 6}, {6, 4, -6, 2}, {-12, -6, 12, -6}, {6, 2, -6, 4}};
  Square for_mean_tension = MeanProducts(Derivatives(shapes), 0);
  Square for_rising_tension = MeanProducts(Derivatives(shapes), 1);
  // The first and the third shape add up to 1.
  Polynomial means = MeanProducts(shapes, 0).col(0) + MeanProducts(shapes, 0).col(2);
};

const Basis& TheBasis() {
  static const Basis basis;
  return basis;
}

Eigen::Vector2d ValuesAt(const Element::Bending& polynomials, double t) {
  Eigen::Vector2d values = Eigen::Vector2d::Zero();
  for (Eigen::Index power = kShapes - 1; power >= 0; --power)
    values = values * t + polynomials.row(power).transpose();
  return values;
}

}  // namespace

Element::Element(const Beam& beam, const CrossSection& section)
    : length_(beam.length),
      axial_stiffness_(section.stiffness.area / length_),
      torsional_stiffness_(section.torsional_stiffness / length_),
      along_(ToEigen(beam.axes.z)),
      load_(ToEigen(beam.force_per_mm)) {
  const PrincipalAxes principal = PrincipalAxesOf(section.stiffness);
  bending_stiffness_ = Eigen::Vector2d(principal.minor, principal.major) / std::pow(length_, 3);
  major_ = Direction(principal.angle_deg);
  const Axes axes = TurnedAboutZ(beam.axes, principal.angle_deg);
  across_ << ToEigen(axes.x), ToEigen(axes.y);
  turning_ << ToEigen(axes.y) * length_, ToEigen(axes.x) * -length_;
}

Element::Bending Element::BendingOf(const Unknowns& motion) const {
  Bending bending;
  for (const Eigen::Index end : {0, 1}) {
    bending.row(2 * end) = motion.segment<3>(end * kNodeUnknowns).transpose() * across_;
    bending.row(2 * end + 1) = motion.segment<3>(end * kNodeUnknowns + 3).transpose() * turning_;
  }
  bending.bottomRows<kInnerModes>() = motion.tail<kInnerUnknowns>().reshaped(kInnerModes, 2);
  return bending;
}

Element::Unknowns Element::ForcesOf(const Bending& forces) const {
  Unknowns result;
  for (const Eigen::Index end : {0, 1}) {
    result.segment<3>(end * kNodeUnknowns) = across_ * forces.row(2 * end).transpose();
    result.segment<3>(end * kNodeUnknowns + 3) = turning_ * forces.row(2 * end + 1).transpose();
  }
  result.tail<kInnerUnknowns>() = forces.bottomRows<kInnerModes>().reshaped();
  return result;
}

double Element::Difference(const Unknowns& motion, Eigen::Index first) const {
  return along_.dot(motion.segment<3>(kNodeUnknowns + first) - motion.segment<3>(first));
}

double Element::MeanTension(const Unknowns& motion) const {
  return axial_stiffness_ * Difference(motion, 0);
}

Element::Unknowns Element::ElasticForces(const Unknowns& motion) const {
  Bending bending = BendingOf(motion) * bending_stiffness_.asDiagonal();
  bending.topRows<4>() = TheBasis().hermite * bending.topRows<4>();
  Eigen::Matrix<double, kNodeUnknowns, 1> at_end;
  at_end << along_ * MeanTension(motion), along_ * (torsional_stiffness_ * Difference(motion, 3));
  Unknowns forces = ForcesOf(bending);
  forces.head<kNodeUnknowns>() -= at_end;
  forces.segment<kNodeUnknowns>(kNodeUnknowns) += at_end;
  return forces;
}

Element::Unknowns Element::GeometricForces(const Unknowns& motion, double mean_tension) const {
  const Bending bending = BendingOf(motion);
  const Basis& basis = TheBasis();
  Bending forces = basis.for_mean_tension.lazyProduct(bending) * (mean_tension / length_);
  if (const double axial_load = load_.dot(along_); axial_load != 0)
    forces -= basis.for_rising_tension.lazyProduct(bending) * (axial_load / 2);
  return ForcesOf(forces);
}

Element::Unknowns Element::SpreadLoad() const {
  Unknowns forces = ForcesOf(TheBasis().means * (length_ * load_.transpose() * across_));
  for (const Eigen::Index end : {0, 1})
    forces.segment<3>(end * kNodeUnknowns) += along_ * (load_.dot(along_) * length_ / 2);
  return forces;
}

Eigen::Matrix<double, kEndUnknowns, kEndUnknowns> Element::EndStiffness() const {
  Eigen::Matrix<double, kEndUnknowns, kEndUnknowns> stiffness;
  for (Eigen::Index i = 0; i < kEndUnknowns; ++i)
    stiffness.col(i) = ElasticForces(Unknowns::Unit(i)).head<kEndUnknowns>();
  return stiffness;
}

Eigen::Matrix<double, kInnerUnknowns, 1> Element::InnerStiffness() const {
  return bending_stiffness_.transpose().replicate<kInnerModes, 1>().reshaped();
}

std::function<Element::Station(double)> Element::Stations(const Unknowns& motion) const {
  const Bending bending = BendingOf(motion);
  return [this, deflections = Bending(TheBasis().shapes.lazyProduct(bending)),
          curvatures = Bending(TheBasis().curvatures.lazyProduct(bending) / (length_ * length_)),
          start = along_.dot(motion.head<3>()), stretch = Difference(motion, 0)](double share) {
    const double t = 2 * share - 1;
    const double by_own_load = load_.dot(along_) * length_ / (2 * axial_stiffness_);
    const double slide = start + share * (stretch + by_own_load * (1 - share));
    const Eigen::Vector2d curvature = ValuesAt(curvatures, t);
    return Station{ToXyz(across_ * ValuesAt(deflections, t) + along_ * slide),
                   (stretch - by_own_load * t) / length_,
                   -(major_ * curvature.x() + Left(major_) * curvature.y())};
  };
}

}  // namespace mechc::frame

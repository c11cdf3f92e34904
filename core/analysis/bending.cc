#include "core/analysis/bending.h"

#include <complex>

#include <boost/math/quadrature/gauss.hpp>

#include "core/geometry/arcs.h"

namespace mechc::analysis {

Point StressMoments(const Inertia& stiffness, Point gradient) {
  return {stiffness.iyy * gradient.x + stiffness.ixy * gradient.y,
          stiffness.ixy * gradient.x + stiffness.ixx * gradient.y};
}

Point StrainGradient(const Inertia& stiffness, Point moments) {
  return Point{stiffness.ixx * moments.x - stiffness.ixy * moments.y,
               stiffness.iyy * moments.y - stiffness.ixy * moments.x} /
         (stiffness.ixx * stiffness.iyy - stiffness.ixy * stiffness.ixy);
}

Point Furthest(const std::vector<Loop>& loops, Point direction) {
  Point furthest = loops.front().front().from;
  const auto consider = [&](Point point) {
    if (Dot(point - furthest, direction) > 0) furthest = point;
  };
  for (const Loop& loop : loops) {
    for (const Edge& edge : loop) {
      consider(edge.from);
      if (edge.IsArc() && edge.Spans(direction)) consider(edge.centre + Unit(direction) * edge.radius);
    }
  }
  return furthest;
}

// By Euler's theorem, the integral of a homogeneous cubic is a fifth of that of the cubic times
// r x dr round the boundary.
Point WagnerMoments(const std::vector<Region>& regions) {
  using Rule = boost::math::quadrature::gauss<double, 10>;
  Point sum;
  for (const Region& region : regions) {
    for (const Loop& loop : region.loops) {
      for (const Edge& edge : loop) {
        const auto along = [&](double share) {
          const Point at = edge.PointAt(share);
          return std::complex(at.x, at.y) * Dot(at, at) * Cross(at, TangentAt(edge, at));
        };
        const std::complex<double> mean = Rule::integrate(along, 0.0, 1.0);
        sum = sum + Point{mean.real(), mean.imag()} * (region.material.modulus_mpa * edge.PathLength() / 5);
      }
    }
  }
  return sum;
}

}  // namespace mechc::analysis

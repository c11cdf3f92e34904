#include "tests/acceptance/suite/outline.h"

#include <cmath>
#include <complex>

#include <boost/math/quadrature/gauss.hpp>
#include <gtest/gtest.h>

#include "tests/acceptance/suite/bounds.h"

namespace mechc::acceptance {
namespace {

using Point = std::complex<double>;

// Integrates term(point, velocity) along a loop. It uses quadrature, unlike the service.
double Integrate(const v1::Loop& loop, const auto& term) {
  double sum = 0;
  for (int i = 0; i < loop.x_mm_size(); ++i) {
    const int next = (i + 1) % loop.x_mm_size();
    const Point from(loop.x_mm(i), loop.y_mm(i));
    const Point chord = Point(loop.x_mm(next), loop.y_mm(next)) - from;
    const Point turn(0, 4 * std::atan(loop.bulge(i)));
    const auto along = [&](double t) {
      if (loop.bulge(i) == 0) return term(from + chord * t, chord);
      const Point radius = chord / (std::exp(turn) - 1.0);
      const Point turned = radius * std::exp(turn * t);
      return term(from - radius + turned, turned * turn);
    };
    sum += boost::math::quadrature::gauss<double, 20>::integrate(along, 0.0, 1.0);
  }
  return sum;
}

// Returns the integral of x^m y^n over what a loop encloses, by Green's theorem.
double Moment(const v1::Loop& loop, Point origin, int m, int n) {
  return Integrate(loop, [&](Point point, Point velocity) {
    point -= origin;
    return std::pow(point.real(), m + 1) / (m + 1) * std::pow(point.imag(), n) * velocity.imag();
  });
}

}  // namespace

void CheckOutlineAgainstReport(const v1::Outline& outline, const v1::SectionReport& report) {
  SCOPED_TRACE("the outline is not the shape that was reported");
  double perimeter = 0;
  for (const v1::Loop& loop : outline.loops()) {
    ASSERT_TRUE(loop.y_mm_size() == loop.x_mm_size() && loop.bulge_size() == loop.x_mm_size());
    EXPECT_EQ(loop.role() == v1::LOOP_ROLE_OUTER, Moment(loop, {}, 0, 0) > 0);
    perimeter += Integrate(loop, [](Point, Point velocity) { return std::abs(velocity); });
  }
  EXPECT_NEAR(perimeter, report.perimeter_mm(), kRounding * perimeter);

  const double area = report.section_area_mm2();
  const double size = report.envelope_x_mm() + report.envelope_y_mm();
  const auto expect_moment = [&](int m, int n, double reported) {
    double measured = 0;
    for (const v1::Loop& loop : outline.loops()) {
      measured += Moment(loop, {report.centroid_x_mm(), report.centroid_y_mm()}, m, n);
    }
    EXPECT_NEAR(measured, reported, kRounding * area * std::pow(size, m + n))
        << "in the integral of x^" << m << " y^" << n << " about the centroid";
  };
  expect_moment(0, 0, area);
  expect_moment(1, 0, 0);
  expect_moment(0, 1, 0);
  expect_moment(0, 2, report.ixx_mm4());
  expect_moment(2, 0, report.iyy_mm4());
  expect_moment(1, 1, report.ixy_mm4());
}

}  // namespace mechc::acceptance

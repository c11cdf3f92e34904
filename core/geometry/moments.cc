#include "core/geometry/moments.h"

#include <boost/math/quadrature/gauss.hpp>

namespace mechc {
namespace {

// This is the noise in a second moment as a share of the polar moment, and in the centroid as a
// share of the radius of gyration. Thin shapes lose digits, and the tiniest edges are left out.
constexpr double kMomentNoise = 1e-9;

double ZeroIfWithin(double noise, double value) { return std::abs(value) <= noise ? 0 : value; }

// Returns the moments of the triangle from the origin to `a` and on to `b`.
Moments Triangle(Point a, Point b) {
  const double area = Cross(a, b) / 2;
  const double third = area * (1.0 / 3);
  return {.area = area,
          .x = third * (a.x + b.x),
          .y = third * (a.y + b.y),
          .xx = third / 2 * (a.x * a.x + a.x * b.x + b.x * b.x),
          .yy = third / 2 * (a.y * a.y + a.y * b.y + b.y * b.y),
          .xy = third / 4 * (a.x * (2 * a.y + b.y) + b.x * (a.y + 2 * b.y))};
}

// Returns the moments of the same region after it is moved by `offset`.
Moments Moved(const Moments& m, Point offset) {
  return {.area = m.area,
          .x = m.x + m.area * offset.x,
          .y = m.y + m.area * offset.y,
          .xx = m.xx + offset.x * (2 * m.x + m.area * offset.x),
          .yy = m.yy + offset.y * (2 * m.y + m.area * offset.y),
          .xy = m.xy + offset.x * m.y + offset.y * (m.x + m.area * offset.x)};
}

Moments Sector(const Edge& arc) {
  const Point a = arc.from - arc.centre;
  const Point b = arc.to - arc.centre;
  const double r2 = arc.radius * arc.radius;
  const double skew = b.x * b.y - a.x * a.y;
  return Moved({.area = r2 * arc.sweep / 2,
                .x = r2 / 3 * (b.y - a.y),
                .y = r2 / 3 * (a.x - b.x),
                .xx = r2 / 8 * (r2 * arc.sweep + skew),
                .yy = r2 / 8 * (r2 * arc.sweep - skew),
                .xy = r2 / 8 * (b.y * b.y - a.y * a.y)},
               arc.centre);
}

// Integrates between a shallow arc and its chord. The closed form subtracts a triangle from a
// sector, and both may be 10^20 times the result. Ten Gauss points are exact to the last digit.
Moments ShallowSegment(const Edge& arc) {
  using Rule = boost::math::quadrature::gauss<double, 10>;
  const double half = Length(arc.to - arc.from) / 2;
  const double r2 = arc.radius * arc.radius;
  const auto integral = [&](auto of_slice) {
    const auto slice = [&](double u) {
      const double height =
          (half * half - u * u) / (std::sqrt(r2 - u * u) + std::sqrt(r2 - half * half));
      return of_slice(u, std::copysign(height, arc.sweep));
    };
    return Rule::integrate(slice, -half, half);
  };
  // u runs along the chord from its middle, and v to the right of it.
  const double v = integral([](double, double h) { return h * h / 2; });
  const double uu = integral([](double u, double h) { return u * u * h; });
  const double vv = integral([](double, double h) { return h * h * h / 3; });
  const auto [cos, sin] = Unit(arc.to - arc.from);
  return Moved({.area = integral([](double, double h) { return h; }),
                .x = v * sin,
                .y = -v * cos,
                .xx = uu * cos * cos + vv * sin * sin,
                .yy = uu * sin * sin + vv * cos * cos,
                .xy = (uu - vv) * cos * sin},
               (arc.from + arc.to) / 2);
}

}  // namespace

Moments& Moments::operator+=(const Moments& other) {
  area += other.area;
  x += other.x;
  y += other.y;
  xx += other.xx;
  yy += other.yy;
  xy += other.xy;
  return *this;
}

Moments Moments::operator*(double factor) const {
  return {area * factor, x * factor, y * factor, xx * factor, yy * factor, xy * factor};
}

Moments MomentsAbout(Point pivot, std::span<const Edge> edges) {
  constexpr double kShallowSweep = 0.25;
  Moments sum;
  for (const Edge& edge : edges) {
    const Edge moved{edge.from - pivot, edge.to - pivot, edge.centre - pivot, edge.radius,
                     edge.sweep};
    if (std::abs(moved.sweep) > kShallowSweep) {
      sum += Triangle(moved.from, moved.centre);
      sum += Sector(moved);
      sum += Triangle(moved.centre, moved.to);
    } else {
      sum += Triangle(moved.from, moved.to);
      if (moved.IsArc() && moved.from != moved.to) sum += ShallowSegment(moved);
    }
  }
  return sum;
}

Moments MomentsOf(const Loop& loop, Point origin) {
  // The sum is taken about a point of the loop, so a small loop far from the origin stays precise.
  const Point pivot = loop.front().from;
  return Moved(MomentsAbout(pivot, loop), pivot - origin);
}

Inertia AboutCentroid(const Moments& moments, Point origin) {
  const Point offset = Point{moments.x, moments.y} / moments.area;
  const Point centroid = origin + offset;
  const Moments central = Moved(moments, -offset);
  const double polar = central.xx + central.yy;
  const double noise_mm = kMomentNoise * std::sqrt(polar / moments.area);
  return {.area = moments.area,
          .centroid = {ZeroIfWithin(noise_mm, centroid.x), ZeroIfWithin(noise_mm, centroid.y)},
          .ixx = central.yy,
          .iyy = central.xx,
          .ixy = ZeroIfWithin(kMomentNoise * polar, central.xy)};
}

PrincipalAxes PrincipalAxesOf(const Inertia& inertia) {
  const double mean = (inertia.ixx + inertia.iyy) / 2;
  // This is a point on Mohr's circle. 0 - ixy is never -0, which would turn 90 degrees into -90.
  const Point mohr{ZeroIfWithin(kMomentNoise * mean, (inertia.ixx - inertia.iyy) / 2),
                   0 - inertia.ixy};
  return {.major = mean + Length(mohr),
          .minor = mean - Length(mohr),
          .angle_deg = Degrees(std::atan2(mohr.y, mohr.x) / 2)};
}

}  // namespace mechc

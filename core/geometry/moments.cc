#include "core/geometry/moments.h"

namespace mechc {
namespace {

// Noise in a second moment as a share of the polar moment, and in the centroid as a share of the
// radius of gyration. Long, thin shapes lose digits, and an edge under kToleranceMm is left out.
constexpr double kMomentNoise = 1e-9;

double ZeroIfWithin(double noise, double value) { return std::abs(value) <= noise ? 0 : value; }

// The triangle from the origin to `a` and on to `b`.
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

// The same region moved by `offset`.
Moments Moved(const Moments& m, Point offset) {
  return {.area = m.area,
          .x = m.x + m.area * offset.x,
          .y = m.y + m.area * offset.y,
          .xx = m.xx + offset.x * (2 * m.x + m.area * offset.x),
          .yy = m.yy + offset.y * (2 * m.y + m.area * offset.y),
          .xy = m.xy + offset.x * m.y + offset.y * (m.x + m.area * offset.x)};
}

// The slice of the arc's circle that the arc closes.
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

Moments MomentsOf(const Loop& loop) {
  // Summed about a point of the loop, so that a small loop far from the origin keeps its digits.
  const Point pivot = loop.front().from;
  Moments sum;
  for (const Edge& edge : loop) {
    const Edge moved{edge.from - pivot, edge.to - pivot, edge.centre - pivot, edge.radius,
                     edge.sweep};
    if (moved.IsArc()) {
      sum += Triangle(moved.from, moved.centre);
      sum += Sector(moved);
      sum += Triangle(moved.centre, moved.to);
    } else {
      sum += Triangle(moved.from, moved.to);
    }
  }
  return Moved(sum, pivot);
}

Inertia AboutCentroid(const Moments& moments) {
  const Point centroid = Point{moments.x, moments.y} / moments.area;
  const Moments central = Moved(moments, -centroid);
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
  // Mohr's circle. 0 - ixy is never -0, which would turn 90 degrees into -90.
  const Point mohr{ZeroIfWithin(kMomentNoise * mean, (inertia.ixx - inertia.iyy) / 2),
                   0 - inertia.ixy};
  return {.major = mean + Length(mohr),
          .minor = mean - Length(mohr),
          .angle_deg = Degrees(std::atan2(mohr.y, mohr.x) / 2)};
}

}  // namespace mechc

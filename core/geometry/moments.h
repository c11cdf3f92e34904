#pragma once

#include "core/geometry/loop.h"

// The area, centroid and second moments of regions that lines and arcs bound, exact to rounding.
namespace mechc {

// These are the integrals of 1, x, y, x^2, y^2 and x y over a region, about the origin.
struct Moments {
  double area = 0;
  double x = 0;
  double y = 0;
  double xx = 0;
  double yy = 0;
  double xy = 0;

  Moments& operator+=(const Moments& other);
  Moments operator*(double factor) const;
};

// A clockwise loop counts as negative, so a region's moments are the sum of those of its loops.
Moments MomentsOf(const Loop& loop, Point origin = {});

// Returns the moments, about the pivot, of the region that a line from it sweeps along the edges.
Moments MomentsAbout(Point pivot, std::span<const Edge> edges);

// These are a region's second moments about its centroid, under their engineering names.
struct Inertia {
  double area = 0;
  Point centroid;
  double ixx = 0;  // This is the integral of y^2.
  double iyy = 0;  // This is the integral of x^2.
  double ixy = 0;
};

// The area must be positive. A centroid or an ixy that is zero but for rounding is set to zero.
Inertia AboutCentroid(const Moments& moments, Point origin = {});

struct PrincipalAxes {
  double major = 0;
  double minor = 0;
  // The major axis is at this angle from +x, in (-90, 90]. It is 0 if all axes are alike.
  double angle_deg = 0;
};

PrincipalAxes PrincipalAxesOf(const Inertia& inertia);

}  // namespace mechc

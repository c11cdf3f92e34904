#pragma once

#include <optional>
#include <variant>

#include "core/geometry/loop.h"

// Contours, which are the outlines of sketches. Unlike a Loop, one may hold splines and be open.
namespace mechc {

// A B-spline that runs from its first pole to its last. A knot is listed as often as it counts.
struct Spline {
  int degree = 3;
  std::vector<Point> poles;
  std::vector<double> knots;

  Point PointAt(double parameter) const;
};

// Returns the cubic spline through the points, with continuous curvature and spaced by chord
// length. Its end spans are parabolas, unless a unit vector gives the direction at its start.
Spline SplineThrough(const Polygon& points, std::optional<Point> start_direction = {});

using Curve = std::variant<Edge, Spline>;

// Each curve starts exactly where the last one ends.
using Contour = std::vector<Curve>;

Point StartOf(const Curve& curve);
Point EndOf(const Curve& curve);

// Returns the unit vector along which the curve arrives at its end.
Point HeadingAtEnd(const Curve& curve);

Contour ReversedContour(Contour contour);

// Returns the contour turned about (0, 0), and then moved by `origin`.
Contour Placed(Contour contour, Point origin, double angle_deg);

// Returns the contour's lines and arcs as they are, and chords in place of its splines.
Loop WithChords(const Contour& contour);

}  // namespace mechc

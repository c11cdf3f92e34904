#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "core/drawing/affine.h"
#include "core/geometry/arcs.h"

// The curves that drawings hold, in the coordinates of their own block or element.
namespace mechc::drawing {

// An arc of an ellipse is the image of a circular one.
struct EllipseArc {
  Edge arc;
  Affine map;
};

// A rational B-spline. It has a positive weight for each pole, and its knots do not fall.
struct Nurbs {
  size_t degree;
  Polygon poles;
  std::vector<double> weights;
  std::vector<double> knots;
};

// An Edge here may be up to a whole turn, or have no length.
using Piece = std::variant<Edge, EllipseArc, Nurbs>;

// Each piece starts where the last one ends.
using Trace = std::vector<Piece>;

Nurbs Bezier(Polygon poles);

// Returns the side of a polyline. A bulge that is only rounding gives a line.
Edge SideWithBulge(Point from, Point to, double bulge);

// Returns the cubic spline that CAD programs put through fit points. It is spaced by chord length,
// and has no curvature at an end that has no tangent. A closed one repeats its first point.
Trace ThroughFitPoints(Polygon points, std::optional<Point> start_tangent,
                       std::optional<Point> end_tangent, bool is_closed);

}  // namespace mechc::drawing

#pragma once

#include <limits>

#include "core/geometry/loop.h"

// Least distances between points, edges and loops, in closed form.
namespace mechc {

inline constexpr double kNoDistance = std::numeric_limits<double>::infinity();

// The result is always the distance between a point of each edge. So edges that cross give zero to
// within rounding, and no others do.
double Distance(const Edge& a, const Edge& b);

double Distance(Point point, const Edge& edge);

Point NearestPoint(const Edge& edge, Point point);

// Returns a point of `a` that is nearest to `b`. It is found by bisection, for use in messages.
Point NearestPlace(Edge a, const Edge& b);

// Returns the least distance between two loops, or `ceiling` if that is less. A low ceiling saves
// work, and so does passing the smaller loop first.
double Distance(const Loop& small, const Loop& large, double ceiling = kNoDistance);

}  // namespace mechc

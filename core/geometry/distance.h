#pragma once

#include <limits>

#include "core/geometry/loop.h"

namespace mechc {

inline constexpr double kNoDistance = std::numeric_limits<double>::infinity();

// The least distance between two edges, in closed form. It is always that between two real points
// of theirs, so edges that cross give zero to within rounding, and no others do.
double Distance(const Edge& a, const Edge& b);

double Distance(Point point, const Edge& edge);

// The point of the edge that is nearest to this one.
Point NearestPoint(const Edge& edge, Point point);

// A point of `a` that is at that least distance from `b`. It is found by bisection, for messages.
Point NearestPlace(Edge a, const Edge& b);

// The least distance between two loops, or `ceiling` if that is less. A low ceiling saves work, and
// so does passing the smaller loop first.
double Distance(const Loop& small, const Loop& large, double ceiling = kNoDistance);

}  // namespace mechc

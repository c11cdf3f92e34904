#pragma once

#include <span>

#include "core/geometry/loop.h"

// The outline of a section as it is seen from below or from above. A socket that is cut to it fits
// the section, and still lets it be lifted straight out.
namespace mechc::pieces {

struct Segment {
  Point from, to;
};

// Returns lines that keep at least `distance` from a counter-clockwise loop, and that touch that
// distance at each of its sides. They may cross each other at the loop's concave corners.
std::vector<Segment> LinesRound(const Loop& loop, double distance);

// Returns the lowest of the lines at each x from `left` to `right`, where there must be one. Where
// it jumps, the path is upright.
Polygon LowerEnvelope(std::span<const Segment> lines, double left, double right);
Polygon UpperEnvelope(std::span<const Segment> lines, double left, double right);

// Returns an envelope's height at x, or `beyond` if x is past its ends.
double HeightAt(const Polygon& envelope, double x, double beyond);

// Returns the loop through the corners, without any that nearly repeats or that lies in line.
Loop PlainLoop(const Polygon& corners);

}  // namespace mechc::pieces

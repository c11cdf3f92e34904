#pragma once

#include <optional>

#include "core/geometry/contour.h"
#include "core/section/section.h"

// Makes and checks the outlines of sketches. Each runs counter-clockwise about its own origin.
namespace mechc::part {

// Returns the loop with no edge that is too short for the CAD kernel.
Contour ContourOf(const Loop& loop);

// With a radius of half its height this is a slot, and with that of half its width too, a circle.
Loop RoundedRectangle(double width, double height, double radius);

// Returns a regular polygon, with a corner that points along +x.
Loop RegularLoop(int sides, double radius);

// Returns the places of the points that are corners, in counter-clockwise order. A point is no
// corner if it repeats the one before it, or lies in line between its neighbours.
std::vector<size_t> TrueCorners(const Polygon& points);

// Returns the start of an edge that meets one that is not its neighbour, or that doubles back.
// The last edge is a neighbour of the first if it ends where that starts.
std::optional<Point> Crossing(const Loop& loop);

// Returns the section's outline, offset outward by `distance`, or nothing if a side would vanish.
std::optional<Loop> Grown(const Section& section, double distance);

}  // namespace mechc::part

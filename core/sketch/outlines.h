#pragma once

#include <optional>

#include "core/geometry/loop.h"
#include "core/section/section.h"

// Makes and checks the outlines of sketches. Each runs counter-clockwise about its own origin.
namespace mechc::part {

// With a radius of half its height this is a slot, and with that of half its width too, a circle.
Loop RoundedRectangle(double width, double height, double radius);

// Returns a regular polygon, with a corner that points along +x.
Loop RegularLoop(int sides, double radius);

// Returns the loop turned about (0, 0), and then moved by `origin`.
Loop Placed(Loop loop, Point origin, double angle_deg = 0);

// Returns the places of the points that are corners, in counter-clockwise order. A point is no
// corner if it repeats the one before it, or lies in line between its neighbours.
std::vector<size_t> TrueCorners(const Polygon& points);

// Returns the start of an edge that meets one that is not its neighbour, or that doubles back.
std::optional<Point> Crossing(const Loop& loop);

// Returns the section's outline, offset outward by `distance`, or nothing if a side would vanish.
std::optional<Loop> Grown(const Section& section, double distance);

}  // namespace mechc::part

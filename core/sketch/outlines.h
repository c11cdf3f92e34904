#pragma once

#include <optional>

#include "core/geometry/loop.h"
#include "core/section/section.h"

// The outlines of sketches, counter-clockwise, about their own origin.
namespace mechc::part {

// With a radius of half its height this is a slot, and with that of half its width too, a circle.
Loop RoundedRectangle(double width, double height, double radius);

// A corner points along +x.
Loop RegularLoop(int sides, double radius);

// Turned about the origin, then moved.
Loop Placed(Loop loop, Point origin, double angle_deg = 0);

// The places of the points that are corners: those that do not repeat the one before, nor lie
// in line between their neighbours. Counter-clockwise, if they enclose anything.
std::vector<size_t> TrueCorners(const Polygon& points);

// The start of an edge that meets one that is not its neighbour, or that doubles back.
std::optional<Point> Crossing(const Loop& loop);

// The section's outline, offset outward by `distance`. Nothing if a side would vanish on the way.
std::optional<Loop> Grown(const Section& section, double distance);

}  // namespace mechc::part

#pragma once

#include "core/geometry/contour.h"

// Mends the places where the curves of a path meet. Its arcs may be up to a whole turn.
namespace mechc::part {

// Returns where a line from `from` touches the circle, heading counter-clockwise round it if
// `sense` is 1 and clockwise if it is -1. A point on or in the circle gives the nearest point of
// it.
Point TouchPoint(Point from, Point centre, double radius, double sense);

// Closes the small gaps between curves, joins lines that are in line, and makes the joints smooth
// that miss being so only by the rounding of typed points. A ring's last curve joins its first.
void MendJoints(Contour& curves, bool is_ring);

}  // namespace mechc::part

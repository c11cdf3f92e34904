#pragma once

#include "core/geometry/contour.h"
#include "worker/kernel/chains.h"

// Turns the contours of a history's sketches into the kernel's curves, on z = 0.
namespace mechc::worker {

// Arcs of one circle become one link, so that the end of a slot is one face.
Chain ChainOf(const Contour& contour);

// The first contour is the outline, and the others are its holes. If `zero` is given, the angles of
// all the arcs are measured from that direction.
TopoDS_Face FaceOf(const std::vector<Contour>& contours, std::optional<Point> zero);

}  // namespace mechc::worker

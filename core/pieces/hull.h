#pragma once

#include <span>
#include <vector>

#include "core/history/frame.h"

// The convex hull of a few points in space, with faces that are whole polygons and not triangles.
namespace mechc::pieces {

// Returns each face as the places of its corners, counter-clockwise from outside. The points must
// all be corners of the hull, and must not all lie in one plane.
std::vector<std::vector<size_t>> HullOf(std::span<const part::Xyz> points);

}  // namespace mechc::pieces

#pragma once

#include <optional>

#include "core/drawing/effort.h"

// Finds a polygon among stray lines, whose sides stop short of its corners.
namespace mechc::drawing {

struct OpenPolygon {
  size_t side_count;
  // The widest gap runs between these ends, of which the first is on this one of the lines.
  Point from;
  Point to;
  size_t line;
};

// Two ends make a corner if their lines would meet near both, and neither has a nearer partner. A
// polygon that meets one of the outlines is not returned, since it is made of centre lines or of
// dimensions.
std::optional<OpenPolygon> OpenPolygonAmong(const Loop& lines, const EdgeTree& outlines,
                                            Effort& effort);

}  // namespace mechc::drawing

#pragma once

#include "core/drawing/effort.h"
#include "core/drawing/sheet.h"

// Joins a drawing's strokes into closed outlines.
namespace mechc::drawing {

struct Outline {
  Loop loop;  // It runs counter-clockwise.
  Look look;
  std::string_view layer;
  std::vector<size_t> strokes{};  // These drew it. One may be listed more than once.
  int winding = 1;                // It is -1 if the outline was drawn clockwise.
};

struct Outlines {
  std::vector<Outline> closed;
  std::set<size_t> stray_strokes;  // All or part of each is a lone straight line.
  double widest_gap_mm = 0;
};

// Refuses strokes that leave an outline open, that branch, or that cross themselves. Stray lines
// are left out, unless they enclose a region, or nearly do.
Outlines OutlinesOf(const std::vector<Stroke>& strokes, Effort& effort);

}  // namespace mechc::drawing

#pragma once

#include "core/drawing/effort.h"
#include "core/drawing/sheet.h"

// Joins a drawing's strokes into closed outlines.
namespace mechc::drawing {

struct Outline {
  Loop loop;  // It runs counter-clockwise.
  size_t paint = 0;
  std::vector<size_t> strokes{};  // These drew it. One may be listed more than once.
};

struct Outlines {
  std::vector<Outline> closed;
  std::set<size_t> stray_strokes;  // All or part of each is a lone straight line.
  double widest_gap_mm = 0;
};

// Refuses strokes that leave an outline open, that branch, or that cross themselves. A straight
// line with a free end, such as a centre line, can bound nothing, and is left out.
Outlines OutlinesOf(const std::vector<Stroke>& strokes, Effort& effort);

}  // namespace mechc::drawing

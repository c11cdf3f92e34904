#pragma once

#include "core/drawing/outlines.h"

// Sorts closed outlines into bodies. One that lies within an odd number of others is a hole.
namespace mechc::drawing {

struct Body {
  std::vector<const Outline*> solids;  // If there are several, they touch.
  std::vector<const Outline*> holes;
  double area = 0;
  Box bounds;
};

// Returns the bodies in order of falling area. An outline that repeats an earlier one is in none.
// It refuses outlines that cross, unless they have one paint, and a hole that touches its body.
std::vector<Body> BodiesOf(const std::vector<Outline>& outlines, Effort& effort);

}  // namespace mechc::drawing

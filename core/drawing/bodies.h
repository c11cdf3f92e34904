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

struct Bodies {
  std::vector<Body> as_drawn;  // These are in order of falling area.
  // These would be the bodies if the outermost outlines were not there.
  std::vector<Body> in_holes;
  std::vector<const Outline*> covered;  // These have the same fill on both sides.
};

// An outline that repeats an earlier one is in no body. It refuses outlines that cross, unless they
// have one paint, and a hole that touches its body.
Bodies BodiesOf(const std::vector<Outline>& outlines, Effort& effort);

// Puts the largest first.
void SortByArea(std::vector<Body>& bodies);

}  // namespace mechc::drawing

#pragma once

#include "core/geometry/loop.h"

// The convex hull of circles, which is the shape of a belt round some pulleys.
namespace mechc::part {

struct Disc {
  Point centre;
  double radius;  // This is 0 for a point.
};

// The loop runs counter-clockwise. It has under three edges if the hull has no area.
Loop HullOf(std::span<const Disc> discs);

}  // namespace mechc::part

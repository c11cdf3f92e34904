#pragma once

#include "core/geometry/loop.h"

namespace mechc {

// Returns the counter-clockwise outline of a box.
inline Loop LoopRound(const Box& box) {
  return SharpLoop(Polygon{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}});
}

// Returns the greatest dot product of the direction with a point of the box.
inline double ReachOf(const Box& box, Point direction) {
  return std::max(box.min.x * direction.x, box.max.x * direction.x) +
         std::max(box.min.y * direction.y, box.max.y * direction.y);
}

}  // namespace mechc

#pragma once

#include "core/geometry/loop.h"

namespace mechc {

// Returns the counter-clockwise outline of a box.
inline Loop LoopRound(const Box& box) {
  return SharpLoop(Polygon{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}});
}

}  // namespace mechc

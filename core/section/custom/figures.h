#pragma once

#include "core/geometry/effort.h"
#include "core/section/custom/drawing.h"
#include "core/section/custom/ring.h"

namespace mechc::custom {

// Each figure as a counter-clockwise ring, with its corners sharp. It rejects every polygon that
// has no area, crosses itself, or has a bulge that makes no arc; the rings are then of no use.
std::vector<Ring> FiguresOf(const Drawing& drawing, Rejection& rejection,
                            const Checkpoint& checkpoint);

}  // namespace mechc::custom

#pragma once

#include "core/geometry/effort.h"
#include "core/section/custom/drawing.h"
#include "core/section/custom/ring.h"

// This turns a drawing's polygons and circles into counter-clockwise rings with sharp corners.
namespace mechc::custom {

// Rejects every polygon that has no area, crosses itself, or has a bulge that makes no arc. The
// rings are then of no use.
std::vector<Ring> FiguresOf(const Drawing& drawing, Rejection& rejection,
                            const Checkpoint& checkpoint);

}  // namespace mechc::custom

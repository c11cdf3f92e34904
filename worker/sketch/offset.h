#pragma once

#include "worker/kernel/chains.h"

// Offsets outlines on z = 0 truly: the result is all that lies at that distance from them. The
// kernel's own offset fails where a side vanishes or two parts of the outline meet.
namespace mechc::worker {

// Returns the point that lies this far to the right of a curve.
gp_Pnt PointBeside(const Geom_Curve& curve, double parameter, double distance);

// Returns how many times as fast that point moves as the curve's own. It is negative where the
// curve bends too tightly for that distance.
double StretchBeside(const Geom_Curve& curve, double parameter, double distance);

// Moves closed chains to their right by the distance, which may be negative. The result may be
// empty. Throws Unsound.
std::vector<Chain> OffsetChains(const std::vector<Chain>& chains, double distance);

}  // namespace mechc::worker

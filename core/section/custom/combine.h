#pragma once

#include "core/section/custom/drawing.h"
#include "core/section/custom/weld.h"

namespace mechc::custom {

// The union of the solids, less the voids. It may be in any number of pieces.
struct Combination {
  std::vector<Ring> rings{};  // Each is simplified, with the material to its left.
  Welds pinches{};            // The points through which the boundary passes more than once.
  Welds gap_ends{};           // The corners of what filled the gaps between solids.
  double widest_gap = 0;

  // Figures that stay this far apart are neither welded nor joined.
  double Reach() const { return widest_gap + 2 * kNothingMm; }
};

// Each figure is a counter-clockwise ring. Throws TooIntricate.
Combination Combine(const Drawing& drawing, const std::vector<Ring>& figures,
                    const Checkpoint& checkpoint);

}  // namespace mechc::custom

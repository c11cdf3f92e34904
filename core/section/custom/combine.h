#pragma once

#include "core/section/custom/drawing.h"
#include "core/section/custom/weld.h"

// This combines a drawing's figures: it unites the solids and subtracts the voids. The result may
// be in any number of pieces.
namespace mechc::custom {

struct Combination {
  std::vector<Ring> rings{};  // Each ring is simplified, and has the material to its left.
  Welds pinches{};            // The boundary passes through these points more than once.
  Welds gap_ends{};           // These are the corners of the fillers in the gaps between solids.
  double widest_gap = 0;

  // Figures that stay this far apart are neither welded nor joined.
  double Reach() const { return widest_gap + 2 * kNothingMm; }
};

// Each figure is a counter-clockwise ring. Throws TooIntricate.
Combination Combine(const Drawing& drawing, const std::vector<Ring>& figures,
                    const Checkpoint& checkpoint);

}  // namespace mechc::custom

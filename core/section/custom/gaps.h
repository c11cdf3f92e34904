#pragma once

#include "core/geometry/effort.h"
#include "core/section/custom/ring.h"

// This joins solids that only just miss each other. A gap is filled with one more solid, called a
// filler, so nothing that was drawn moves, and a void still cuts whatever it covers.
namespace mechc::custom {

// Returns the widest gap to fill: 0.01 mm, or a thousandth of the section's size if that is less.
double WidestGap(const Box& around_solids);

// When a gap's mouth is closed, the new corner lies within this many widest gaps of the mouth.
inline constexpr double kGapsToCorner = 6;

// Returns the sides of the fillers for all gaps between faces of two solids. The sides given must
// be welded. Throws TooIntricate.
std::vector<Side> GapFillers(const std::vector<Side>& sides, double widest_gap,
                             const Checkpoint& checkpoint);

// Removes the tiny sides across the mouths of filled gaps wherever their neighbours can meet in a
// corner, and simplifies the ring. The result is empty if the ring is a tiny hole between fillers.
Ring WithoutGapMouths(Ring ring, double widest_gap);

}  // namespace mechc::custom

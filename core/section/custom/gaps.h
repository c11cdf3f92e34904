#pragma once

#include "core/geometry/effort.h"
#include "core/section/custom/ring.h"

// Joining solids that only just miss each other. A gap is filled with one more solid, so nothing
// that was drawn moves, and a void still cuts whatever it covers.
namespace mechc::custom {

// Solids that miss by up to this are joined: 0.01 mm, or a thousandth of a smaller section.
double WidestGap(const Box& around_solids);

// Where a gap's mouth was closed, the corner that the solids make is within this many gaps of it.
inline constexpr double kGapsToCorner = 6;

// The sides of what fills each such gap between faces of two solids. The sides given must be
// welded. Throws TooIntricate.
std::vector<Side> GapFillers(const std::vector<Side>& sides, double widest_gap,
                             const Checkpoint& checkpoint);

// The simplified ring without the tiny sides across the mouths of filled gaps, wherever their
// neighbours can meet in a corner instead. It is empty if it is only a speck between fillers.
Ring WithoutGapMouths(Ring ring, double widest_gap);

}  // namespace mechc::custom

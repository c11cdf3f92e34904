#pragma once

#include <vector>

#include "core/geometry/arcs.h"
#include "core/section/custom/cover.h"

// The boundaries that the booleans take and give, of which each side remembers who drew it.
namespace mechc::custom {

struct Side {
  Edge edge;
  size_t figure;           // The last of those that drew it.
  Cover gain{};            // On crossing it from its right to its left. Only the booleans read it.
  bool spans_gap = false;  // It runs across a gap between solids that was filled.
};

// A closed path, with what it bounds to its left. An arc of it may be of up to a whole turn.
using Ring = std::vector<Side>;

Ring RingOf(const Path& path, size_t figure);
Path PathOf(const Ring& ring);
Loop LoopOf(const Ring& ring);
std::vector<Loop> LoopsOf(const std::vector<Ring>& rings);

// The same ring, run the other way.
Ring ReversedRing(Ring ring);

// The ring with a side for each line or circle that it follows in turn, starting at its leftmost
// corner. It is empty if the ring is a speck or a sliver.
Ring Simplified(const Ring& ring);

// The figure that drew the ring's side that is nearest to this place.
size_t DrawnBy(const Ring& ring, Point place);

}  // namespace mechc::custom

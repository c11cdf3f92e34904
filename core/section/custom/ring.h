#pragma once

#include <vector>

#include "core/geometry/arcs.h"
#include "core/section/custom/cover.h"

// Rings are the boundaries that the booleans take and give. Each side records which figure drew it,
// so that a rejection can name that figure.
namespace mechc::custom {

struct Side {
  Edge edge;
  size_t figure;  // If several figures drew the side, this is the last.
  // The cover gains this from the side's right to its left. Only the booleans read it.
  Cover gain{};
  bool spans_gap = false;  // It runs across a gap between solids that was filled.
};

// A ring is a closed path, with what it bounds to its left. Its arcs may be up to a whole turn.
using Ring = std::vector<Side>;

Ring RingOf(const Path& path, size_t figure);
Path PathOf(const Ring& ring);
Loop LoopOf(const Ring& ring);
std::vector<Loop> LoopsOf(const std::vector<Ring>& rings);

Ring ReversedRing(Ring ring);

// Merges consecutive sides that lie on one line or circle, and starts the ring at its leftmost
// corner. The result is empty if the ring has almost no area.
Ring Simplified(const Ring& ring);

// Returns the figure that drew the ring's nearest side to this place.
size_t DrawnBy(const Ring& ring, Point place);

}  // namespace mechc::custom

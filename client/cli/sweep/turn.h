// Finds how to turn a section so that it fits in a rectangle.
#pragma once

#include "mechc/v1/outline.pb.h"

namespace mechc::cli::sweep {

// A rectangle with its sides along the axes.
struct Envelope {
  double x_mm;
  double y_mm;

  bool FitsIn(const Envelope& room) const { return x_mm <= room.x_mm && y_mm <= room.y_mm; }
};

// A section's envelope after a turn.
struct Turned {
  double turn_deg;  // The turn is counter-clockwise, from 0 to under 180.
  Envelope envelope;
};

// Returns the turn at which the outer loop needs the least share of `room`, whether or not it then
// fits. Of several such turns, it is the smallest.
Turned BestTurn(const v1::Loop& outer, const Envelope& room);

}  // namespace mechc::cli::sweep

#pragma once

#include "core/pieces/piece.h"

// A strap is threaded through its member, and each end is bent square across the member's end. The
// hook that this makes stands out past the shell, and drops into a slot in the socket.
namespace mechc::pieces {

// The hooks of one channel's bundle, in the section's coordinates.
struct Hook {
  Channel channel;
  Point toward;  // This is the unit vector along which they are bent.
  double reach;  // Their tips lie this far from the channel's centre.

  // Returns the counter-clockwise outline that they cover of the member's end.
  Loop Outline(const Values& values) const;
};

double BundleThickness(const Section& section);

// Returns a hook for each channel, so that none covers another. `is_caught` says whether the socket
// has a shoulder at a point beside the shell. Returns nothing if there is no such choice.
std::optional<std::vector<Hook>> HooksFor(const Section& section,
                                          const std::function<bool(Point)>& is_caught);

// Returns one strap of a bundle, counted from the inside of the bend. Its origin is the channel's
// centre at the start of the member, its y is the way of the hooks, and its z runs along it.
Piece StrapPiece(const Member& member, double member_length, double reach, int layer);

}  // namespace mechc::pieces

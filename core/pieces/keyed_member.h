#pragma once

#include "core/pieces/piece.h"

// One member with keyed ends, outside any frame.
namespace mechc::pieces {

// Returns the pieces of one member with keyed ends, the one with a bell first. The member is given
// the number of segments that they make, and must outlive them.
std::vector<Piece> KeyedPiecesOf(Member& member, double clearance, Rejection& rejection);

// Returns a history with each of the pieces as a body, side by side.
part::History SideBySide(std::span<const Piece> pieces);

}  // namespace mechc::pieces

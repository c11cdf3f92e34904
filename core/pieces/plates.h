#pragma once

#include "core/pieces/piece.h"

// Lays the printed pieces out on as many copies of the bed as they need. These plates stand in a
// grid, a fifth of a bed apart, and the first is at the origin.
namespace mechc::pieces {

struct Plates {
  struct Spot {
    size_t piece;
    Point corner;  // The low corner of the piece's box lies here. It is in whole mm.
  };

  std::vector<Spot> spots;  // There is one for each use of each printed piece.
  int count = 0;
};

// Each plate has one material, and its pieces are centred on it. With no bed, a plate has no limit.
Plates PlatesOf(std::span<const Piece> pieces, const Bed& bed);

}  // namespace mechc::pieces

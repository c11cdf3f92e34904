#pragma once

#include "core/pieces/piece.h"

// The printed pieces of a member with keyed ends. They are equal in pitch, and stand on z = 0 in
// the section's coordinates. Each but the last ends in a bell, like a drain pipe's, that the next
// is glued into. A bell opens upward and flares gently, so no piece needs support.
namespace mechc::pieces {

inline constexpr double kBellWallMm = 2;

class KeyedEnds {
 public:
  // The member must outlive this and its pieces. Its own length is not used.
  KeyedEnds(const Member& member, double clearance);

  // Returns the fewest pieces that a printer of this height can make.
  int CountFor(double length, std::optional<double> height) const;

  // Returns the least height of printer for which each piece has room for its bell, and for a
  // socket of this depth at the member's ends.
  double LeastHeightFor(double length, double socket_depth) const;

  Piece PieceOf(double pitch, bool has_bell, const Bed& bed) const;

 private:
  void Write(double pitch, bool has_bell, const std::string& label, HistoryWriter& writer) const;
  void CutLeadIns(double z, double inward, HistoryWriter& writer) const;
  // Returns how far a bell stands out from the section.
  double Girth() const { return clearance_ + kBellWallMm; }
  double FlareHeight() const;
  double Volume(double pitch, bool has_bell) const;

  const Section* section_;
  Material material_;
  std::string name_;
  double clearance_;
  double bell_depth_;
  // These shrink with the section's thinnest wall, so that none of them breaks through it.
  double relief_, lead_in_, label_depth_;
};

// Returns a member that is cut from stock, with plain ends.
Piece StockPiece(const Member& member, double length);

}  // namespace mechc::pieces

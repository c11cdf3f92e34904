#pragma once

#include "core/pieces/hooks.h"

// The socket that holds one end of a member. It is a cradle that the member is laid into sideways,
// and a lid that is screwed down to clamp it. A member that went in endways could not close a
// triangle, or any other loop of the frame.
//
// The socket's origin is on the member's axis, at the back of its block. Its z runs out along the
// member, and its y toward the lid:
//
//        slot    lid
//     +--+ +-------------+
//     |  |_|=============|=====  member
//     |  | |=============|=====
//     |  +-+-------------+
//     +------------------+       --> z
//     0    seat          mouth
namespace mechc::pieces {

inline constexpr std::string_view kLidScrew = "self-tapping screw 3 x 16 mm, for the lids";
inline constexpr int kScrewsPerLid = 4;

class Socket {
 public:
  // `opening` is the unit vector toward the lid, in the section's axes. At a member's end, as
  // against its start, the socket sees the section from behind. Returns nothing if the straps
  // cannot be hooked.
  static std::optional<Socket> For(const frame::CrossSection& section, Point opening,
                                   bool is_at_end, double clearance);

  const Box& block() const { return block_; }    // This is the block's extent in x and y.
  const Box& cavity() const { return cavity_; }  // This is that of the section with its clearance.
  double seat() const { return seat_; }          // The member ends at this z.
  double mouth() const { return mouth_; }
  const std::vector<Hook>& hooks() const { return hooks_; }
  const Material& material() const { return material_; }

  // Returns how far the member must be lifted to be clear of the block.
  double Travel() const { return block_.Size().y; }

  bool IsLike(const Socket& other) const;
  bool HasLidLike(const Socket& other) const;

  // Cuts the socket into a block that lies in these axes, and engraves its back.
  void CutInto(const Axes& place, const std::string& label, HistoryWriter& writer) const;
  double CutVolume() const;
  // Returns the faces of the finished block, but for its back.
  std::vector<Facet> Facets() const;

  // The lid lies in the socket's own axes.
  Piece Lid(const Bed& bed) const;

 private:
  Socket() = default;

  void ShapeRound(const Loop& outline, const std::vector<Loop>& hook_outlines);
  std::array<Xyz, kScrewsPerLid> ScrewsAt(double y) const;
  double CradleStart() const;

  std::string section_name_;
  Material material_{};
  double clearance_ = 0;
  double bundle_ = 0;
  double seat_ = 0, mouth_ = 0;
  Box cavity_, block_;
  double wall_ = 0;
  double wall_top_ = 0;
  Loop cradle_, slot_, lid_;  // The first two are cut from the block.
  std::vector<Hook> hooks_;
};

}  // namespace mechc::pieces

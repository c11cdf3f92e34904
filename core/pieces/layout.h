#pragma once

#include "core/pieces/joint.h"

// Where the sockets of a frame lie: which way each member is laid in, and how far it stops short of
// its nodes. In a layout nothing overlaps, and each member can be lifted out of the finished frame
// by itself. So the members can go in in any order.
namespace mechc::pieces {

inline constexpr double kLeastAngleDeg = 20;
inline constexpr size_t kMostMembersAtNode = 16;

struct SocketLayout {
  // A member's way into the frame.
  struct Seating {
    Point opening;                // This is in the section's axes.
    std::array<size_t, 2> ports;  // These are the places of its sockets among their nodes' ports.
    std::vector<Hook> hooks;
  };

  std::vector<std::vector<Port>> ports;  // Each node has one for each member, and then any foot.
  std::vector<Seating> seatings;

  const Port& PortOf(const frame::Model& model, size_t beam, size_t end) const {
    return ports[model.beams[beam].nodes.at(end)][seatings[beam].ports.at(end)];
  }
};

// Rejects members that meet too sharply, that are too short for their sockets, or that come too
// near to anything else.
std::optional<SocketLayout> LayOut(const frame::Model& model, const Checkpoint& checkpoint,
                                   Rejection& rejection);

}  // namespace mechc::pieces

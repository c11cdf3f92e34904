#pragma once

#include "core/pieces/layout.h"

// Finds the members and joints of a layout that come too near to others that they are not joined
// to. Each is judged by a few boxes round it.
namespace mechc::pieces {

struct Clash {
  Violation violation;
  // This is set if the two are apart, but one of them blocks this member's way into its sockets.
  std::optional<size_t> blocked_beam;
};

// The list stops short once it has enough overlaps to fill a rejection.
std::vector<Clash> ClashesIn(const frame::Model& model, const SocketLayout& layout,
                             const Checkpoint& checkpoint);

}  // namespace mechc::pieces

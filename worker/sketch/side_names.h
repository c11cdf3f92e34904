#pragma once

#include "worker/kernel/chains.h"

// Names the curves of a sketch's outline, for the ids of the faces that they sweep.
namespace mechc::worker {

struct NamedSide {
  // Returns a point away from its ends, and away from where a loft may split it.
  gp_Pnt Point() const;

  Link link;
  std::string name;
};

using NamedSides = std::vector<NamedSide>;

// Returns names such as "line2of4". Each has its count, so that it is not reused by a figure with
// more or fewer sides. Lines are counted by themselves, so that rounding the corners keeps them.
NamedSides Numbered(const std::vector<Chain>& chains);

// Names each curve after the source that it lies on, or that it lies `distance` from. An arc round
// a corner is named after both the sides that meet there.
NamedSides Inheriting(const std::vector<Chain>& chains, const NamedSides& sources, double distance);

}  // namespace mechc::worker

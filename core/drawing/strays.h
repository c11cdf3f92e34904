#pragma once

#include <optional>

#include "core/drawing/network.h"

// Finds the straight lines that lead to nothing, such as centre lines and exploded dimensions.
namespace mechc::drawing {

// This is the end of a chain, where no other link meets it.
struct LooseEnd {
  Point at;
  const Network::Chain* chain;
};

struct Gap {
  size_t stroke;
  Point from;
  std::optional<Point> to{};
};

std::vector<LooseEnd> LooseEndsOf(const Network& network,
                                  const std::vector<Network::Chain>& chains);

bool IsStraight(const Network::Chain& chain);

bool IsOn(const EdgeTree& tree, Point point, Effort& effort);

class Strays {
 public:
  // Takes the stray lines out of the network, with what runs along the `whole` outlines. A line is
  // stray if it has a free end, or if it ends partway along a stray line.
  Strays(Network& network, const EdgeTree& whole, Effort& effort);
  Strays(const Strays&) = delete;
  Strays& operator=(const Strays&) = delete;

  const std::vector<Network::Chain>& chains() const { return chains_; }
  const Loop& lines() const { return lines_; }
  const std::vector<LooseEnd>& free_ends() const { return free_ends_; }

  // Returns a side of a region that the lines enclose, by crossing or ending on each other.
  std::optional<Network::Link> SideOfARegion() const;

  // Returns a small gap, but for which the lines would enclose a region, alone or with an outline.
  std::optional<Gap> GapInARegion() const;

 private:
  Effort& effort_;
  std::vector<Network::Chain> chains_;
  std::vector<LooseEnd> free_ends_;
  // These have an entry for each chain.
  Loop lines_;
  std::vector<bool> ends_on_outline_;
};

}  // namespace mechc::drawing

#pragma once

#include <vector>

#include "core/geometry/distance.h"
#include "core/geometry/edge_tree.h"
#include "core/geometry/effort.h"
#include "core/geometry/fillets.h"

namespace mechc::custom {

// An edge that is too near to another.
struct Clash {
  EdgeTree::Item edge;
  EdgeTree::Item other;
  double distance;
};

// A channel that is not wholly in the material, though it may cross no loop.
struct Stray {
  size_t loop;
  std::optional<Point> bore;  // A point of one that it holds, if that is why.
};

struct Clearance {
  double least_wall = kNoDistance;
  std::vector<Clash> thin_walls{};        // For each edge at fault, the nearest of another loop.
  std::vector<EdgeTree::Item> touches{};  // Fillets that meet their own loop.
  std::vector<EdgeTree::Item> greedy_arcs{};  // Convex ones that round the start of a loop away.
  std::vector<Stray> strays{};

  bool IsSound() const {
    return thin_walls.empty() && touches.empty() && greedy_arcs.empty() && strays.empty();
  }
};

// What an edge cut from its corner or added to it, if the edge is a fillet.
using SpandrelOf = absl::FunctionRef<std::optional<Spandrel>(const EdgeTree::Item&)>;

// Of the outline, the bores and then the channels, into which the result points. With sharp corners
// the bores must have lain in the outline, and not in each other.
Clearance MeasureClearance(const std::vector<Loop>& loops, size_t first_channel, double min_wall,
                           SpandrelOf spandrel_of, const Checkpoint& checkpoint);

}  // namespace mechc::custom

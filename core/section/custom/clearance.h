#pragma once

#include <vector>

#include "core/geometry/distance.h"
#include "core/geometry/edge_tree.h"
#include "core/geometry/effort.h"
#include "core/geometry/fillets.h"

// This measures the walls between the rounded loops of a custom section, and lists every fault.
namespace mechc::custom {

// A clash is an edge that is too near to another.
struct Clash {
  EdgeTree::Item edge;
  EdgeTree::Item other;
  double distance;
};

// A stray is a channel that is not wholly in the material, even though it may cross no loop.
struct Stray {
  size_t loop;
  std::optional<Point> bore;  // If the channel encloses a bore, this is a point of that bore.
};

struct Clearance {
  double least_wall = kNoDistance;
  // Each edge at fault is paired with the nearest edge of another loop.
  std::vector<Clash> thin_walls{};
  std::vector<EdgeTree::Item> touches{};  // These fillets meet their own loop.
  // These convex fillets cut off the start of another loop.
  std::vector<EdgeTree::Item> overcutting_arcs{};
  std::vector<Stray> strays{};

  bool IsSound() const {
    return thin_walls.empty() && touches.empty() && overcutting_arcs.empty() && strays.empty();
  }
};

// Returns the region that an edge cut from its corner or added to it, if the edge is a fillet.
using SpandrelOf = absl::FunctionRef<std::optional<Spandrel>(const EdgeTree::Item&)>;

// `loops` are the outline, the bores and then the channels, and the result points into them. Before
// rounding, the bores must have lain inside the outline and outside each other.
Clearance MeasureClearance(const std::vector<Loop>& loops, size_t first_channel, double min_wall,
                           SpandrelOf spandrel_of, const Checkpoint& checkpoint);

}  // namespace mechc::custom

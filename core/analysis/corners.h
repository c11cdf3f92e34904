#pragma once

#include <vector>

#include "core/analysis/graph.h"

// The corners at which shear stress has no bound. Near one it varies as r^(lambda - 1), where the
// order lambda is under 1. At a square inside corner of one material, the order is 2/3.
namespace mechc::analysis {

// A wedge is the material between two segments that leave one vertex.
struct Wedge {
  double start;  // This is the direction of its first side, in radians.
  double angle;  // It reaches this far counter-clockwise from there.
  double shear_modulus;
};

struct SharpCorner {
  int vertex;
  std::vector<Wedge> wedges;
  double clearance;  // This is the distance to the nearest segment that does not end here.
  bool is_strong;    // A mesh must be graded toward a strong corner.
};

std::vector<SharpCorner> SharpCornersOf(const Graph& graph, const std::vector<Region>& regions);

}  // namespace mechc::analysis

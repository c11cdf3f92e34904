#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/geometry/point.h"

// What a picture shows of an analysis, in the section's coordinates.
namespace mechc {

// The von Mises stress over a section, in MPa.
struct StressMap {
  // The stress varies linearly over a facet. Facets cover the material, with chords for its arcs.
  struct Facet {
    std::array<Point, 3> corners;  // They run counter-clockwise.
    std::array<double, 3> stresses;
  };

  // These are the loads that cause the stress, in N and N mm.
  struct Cause {
    double axial = 0;
    Point shear{};
    Point moment{};
    double torque = 0;
  };

  std::vector<Facet> facets;
  // This is the reported figure. Facets within `corner_distance` of a sharp corner may exceed it.
  double greatest;
  Point greatest_at;
  std::vector<Point> sharp_corners;
  double corner_distance;
  Cause cause{};
};

struct Findings {
  Point centroid;                     // For several materials it is the elastic centroid.
  double principal_angle_deg;         // This is the direction of the major axis.
  std::optional<Point> shear_centre;  // Separate bodies have none.
  std::optional<StressMap> stress;    // It is set if there are loads.
};

}  // namespace mechc

#pragma once

#include <vector>

#include "core/geometry/loop.h"

namespace mechc {

// Convex and concave are as the material sees them: a convex hole has concave corners.
struct Radii {
  double convex = 0;
  double concave = 0;
};

// A polygon, material to its left, whose corners can be replaced by tangent arcs. An arc of radius
// r at a corner that turns by t takes r tan(t/2) of each of its sides, and the two arcs on a side
// may use all of it. Every corner must turn, and by less than half a turn.
class RoundablePolygon {
 public:
  explicit RoundablePolygon(const Polygon& polygon);

  // The largest convex radius that fits with sharp concave corners. Infinite if none is convex.
  double LargestConvexRadius() const;

  // The largest concave radius that fits beside this convex one. Infinite if none is concave.
  double LargestConcaveRadius(double convex_radius) const;

  // The radii must fit. An arc or a remnant of a side shorter than kToleranceMm is left out.
  Loop Rounded(Radii radii) const;

  // The same, with a radius for each corner.
  Loop RoundedEach(const std::vector<double>& radii) const;

  // How much of each of its sides a corner's arc takes, per mm of radius.
  double Bite(size_t corner) const { return corners_[corner].bite; }

  // Of the side that starts at this corner.
  double SideLength(size_t corner) const { return corners_[corner].side_length; }

 private:
  struct Corner {
    Point at;
    Point onward;        // The direction of the side that starts here.
    double side_length;  // Of that side.
    double turn;         // Radians, positive if convex.
    double bite;

    double Radius(Radii radii) const { return turn > 0 ? radii.convex : radii.concave; }
    double Taken(Radii radii) const { return bite * Radius(radii); }
  };

  // How many times `step` can be added to `base` before a side is used up.
  double StepsThatFit(Radii base, Radii step) const;

  template <typename RadiusOf>
  Loop RoundedBy(RadiusOf radius_of) const;

  std::vector<Corner> corners_;
};

}  // namespace mechc

#pragma once

#include <vector>

#include "core/geometry/loop.h"

// This replaces the corners of a polygon by tangent arcs, and finds the largest radii that fit.
namespace mechc {

// Convex and concave describe the material, so a convex hole has concave corners.
struct Radii {
  double convex = 0;
  double concave = 0;
};

// The material lies to the left of the polygon. An arc of radius r at a corner that turns by t
// takes r tan(t/2) of each of its sides, and the two arcs on a side may use all of it. Every corner
// must turn, and by less than half a turn.
class RoundablePolygon {
 public:
  explicit RoundablePolygon(const Polygon& polygon);

  // The concave corners are taken as sharp. The result is infinite if no corner is convex.
  double LargestConvexRadius() const;

  // The convex corners have `convex_radius`. The result is infinite if no corner is concave.
  double LargestConcaveRadius(double convex_radius) const;

  // The radii must fit. An arc or a remnant of a side shorter than kToleranceMm is left out.
  Loop Rounded(Radii radii) const;

  // Works as Rounded, but with a radius for each corner.
  Loop RoundedEach(const std::vector<double>& radii) const;

  // Returns the length that a corner's arc takes of each of its sides, per mm of radius.
  double Bite(size_t corner) const { return corners_[corner].bite; }

  // Returns the length of the side that starts at this corner.
  double SideLength(size_t corner) const { return corners_[corner].side_length; }

 private:
  struct Corner {
    Point at;
    Point onward;        // This is the direction of the side that starts here.
    double side_length;  // This is the length of the side that starts here.
    double turn;         // It is in radians, and positive if the corner is convex.
    double bite;

    double Radius(Radii radii) const { return turn > 0 ? radii.convex : radii.concave; }
    double Taken(Radii radii) const { return bite * Radius(radii); }
  };

  // Returns how many times `step` can be added to `base` before a side is used up.
  double StepsThatFit(Radii base, Radii step) const;

  template <typename RadiusOf>
  Loop RoundedBy(RadiusOf radius_of) const;

  std::vector<Corner> corners_;
};

}  // namespace mechc

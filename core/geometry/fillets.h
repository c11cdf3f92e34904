#pragma once

#include <optional>

#include "core/geometry/arcs.h"

// This rounds the corners of a path whose sides may be arcs, in closed form. RoundablePolygon does
// the same for lines alone, and is faster.
namespace mechc {

// An arc that meets its neighbour at less than this angle, in radians, joins it smoothly. A fillet
// would move such a joint by only an eighth of a millionth of its radius.
inline constexpr double kSmoothTurn = 1e-3;

// Returns the angle by which a path turns where two sides meet, positive to the left. It is zero at
// a smooth joint.
double TurnBetween(const Edge& before, const Edge& after);

// A fillet is the arc that touches both sides of a corner, and the length that it takes of each.
struct Fillet {
  Edge arc;
  double before;
  double after;
};

// A spandrel is the region that a fillet cuts from a corner, or adds to it.
struct Spandrel {
  Loop legs;  // These are the parts of the two sides that the fillet replaces.
  Loop arc;

  bool Holds(Point point) const { return Encloses(legs, point) != Encloses(arc, point); }

  // No point of the spandrel is further than this from the arc.
  double Depth() const;
};

// The material lies to the left of the path. Corner i is where side i starts.
class RoundablePath {
 public:
  explicit RoundablePath(Path sides);

  bool IsCorner(size_t corner) const { return corners_[corner].turn != 0; }
  bool IsConvex(size_t corner) const { return corners_[corner].turn > 0; }

  // Returns the length that a small fillet takes of each side, per mm of radius.
  double Bite(size_t corner) const { return corners_[corner].bite; }

  const Edge& SideBefore(size_t corner) const { return sides_[Previous(corner)]; }
  const Edge& SideAfter(size_t corner) const { return sides_[corner]; }

  // Returns nothing if no circle of this radius touches the lines or circles of both sides. The
  // fillet may need more than the sides' lengths.
  std::optional<Fillet> FilletAt(size_t corner, double radius) const;

  // Returns whether the fillet fits its sides while their other ends stay sharp.
  bool FitsAlone(size_t corner, double radius) const;

  // The radius must fit.
  Spandrel SpandrelAt(size_t corner, double radius) const;

  // Returns the largest radius, up to `ceiling`, that fits on a side. An end whose radius is given
  // keeps it, and any other end gets the radius that is sought.
  double LargestRadius(size_t side, std::optional<double> at_start, std::optional<double> at_end,
                       double ceiling) const;

  struct Rounded {
    Loop loop{};
    // Each edge has the corner that it rounds, if any.
    std::vector<std::optional<size_t>> corners{};
  };

  // The radii, one for each corner, must fit. An arc or a remnant of a side that is shorter than
  // kToleranceMm is left out.
  Rounded Round(const std::vector<double>& radii) const;

 private:
  struct Corner {
    double turn;
    double bite;
    bool is_straight;  // It is true if both of the corner's sides are lines.
  };

  size_t Previous(size_t corner) const { return (corner + sides_.size() - 1) % sides_.size(); }
  size_t Next(size_t corner) const { return (corner + 1) % sides_.size(); }

  std::optional<Fillet> CurvedFilletAt(size_t corner, double radius) const;

  Path sides_;
  std::vector<Corner> corners_;
};

}  // namespace mechc

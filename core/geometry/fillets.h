#pragma once

#include <optional>

#include "core/geometry/arcs.h"

// Rounding the corners of a path whose sides may be arcs. RoundablePolygon does the same for lines
// alone, and faster.
namespace mechc {

// An arc that meets its neighbour at less than this angle joins it smoothly. A fillet would move
// the joint by an eighth of a millionth of its radius.
inline constexpr double kSmoothTurn = 1e-3;

// The angle by which a path turns where two sides meet, positive to the left. It is zero at a
// smooth joint.
double TurnBetween(const Edge& before, const Edge& after);

// The arc that touches both sides of a corner, and how much it takes of each.
struct Fillet {
  Edge arc;
  double before;
  double after;
};

// The region that a fillet cuts from a corner, or adds to it.
struct Spandrel {
  Loop legs;  // What the fillet replaces of the two sides.
  Loop arc;

  bool Holds(Point point) const { return Encloses(legs, point) != Encloses(arc, point); }

  // No point of it is further than this from the arc.
  double Depth() const;
};

// A path with the material to its left. Corner i is where side i starts.
class RoundablePath {
 public:
  explicit RoundablePath(Path sides);

  bool IsCorner(size_t corner) const { return corners_[corner].turn != 0; }
  bool IsConvex(size_t corner) const { return corners_[corner].turn > 0; }

  // How much of each side a small fillet takes, per mm of radius.
  double Bite(size_t corner) const { return corners_[corner].bite; }

  const Edge& SideBefore(size_t corner) const { return sides_[Previous(corner)]; }
  const Edge& SideAfter(size_t corner) const { return sides_[corner]; }

  // Nothing if no circle of this radius touches the lines or circles of both sides. The fillet may
  // need more than the sides' lengths.
  std::optional<Fillet> FilletAt(size_t corner, double radius) const;

  // Whether the fillet fits its sides while their other ends stay sharp.
  bool FitsAlone(size_t corner, double radius) const;

  // The radius must fit.
  Spandrel SpandrelAt(size_t corner, double radius) const;

  // The largest radius, up to `ceiling`, that fits on a side. An end for which a radius is given
  // has that one, and any other has the radius that is sought.
  double LargestRadius(size_t side, std::optional<double> at_start, std::optional<double> at_end,
                       double ceiling) const;

  struct Rounded {
    Loop loop{};
    std::vector<std::optional<size_t>> corners{};  // For each edge, the corner that it rounds.
  };

  // The radii, one for each corner, must fit. An arc or a remnant of a side that is shorter than
  // kToleranceMm is left out.
  Rounded Round(const std::vector<double>& radii) const;

 private:
  struct Corner {
    double turn;
    double bite;
    bool is_straight;  // Both of its sides are lines.
  };

  size_t Previous(size_t corner) const { return (corner + sides_.size() - 1) % sides_.size(); }
  size_t Next(size_t corner) const { return (corner + 1) % sides_.size(); }

  std::optional<Fillet> CurvedFilletAt(size_t corner, double radius) const;

  Path sides_;
  std::vector<Corner> corners_;
};

}  // namespace mechc

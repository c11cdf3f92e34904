#pragma once

#include <array>
#include <vector>

#include "core/geometry/loop.h"
#include "core/section/parameter.h"

// A layout is a section with sharp corners. Each profile assembles its layout from strips.
namespace mechc {

// Every bore holds a circle of this diameter.
inline constexpr double kSmallestBoreMm = 3;

// A channel has only a position and a direction. The common parameters give its size.
struct Channel {
  Point centre;
  Point along;  // This is a unit vector along the strap's width.

  // Returns a clockwise rectangle of this size around the centre.
  std::array<Point, 4> Rectangle(double width, double height) const;
};

std::vector<Loop> ChannelLoops(const Values& values, const std::vector<Channel>& channels);

// The material lies to the left of each polygon.
struct Layout {
  Polygon outline{};
  Polygon bore{};  // It is empty if the section has no bore.
  std::vector<Channel> channels{};
  // They are in the profile's order, without the web, which is measured later.
  std::vector<double> extras{};
};

// A strip is the material that carries one channel on its centreline: a side or a limb. Angles are
// in degrees, and directions are unit vectors.
struct Strip {
  explicit Strip(const Values& values);

  // Returns how far two channels must each stop short of where their centrelines meet at `angle`.
  double Mitre(double angle) const;

  // Returns how far a channel must stop short of the centreline of another that runs past it.
  double Butt(double angle) const;

  // Returns the distance from the inner end of a limb's channel to the limb's tip.
  double ChannelToTip() const { return channel_width + edge_wall; }

  // Returns where the facing sides of two strips meet. The strips leave `joint` toward `right` and
  // toward `left`, which is less than half a turn counter-clockwise from `right`.
  Point Crotch(Point joint, Point right, Point left) const;

  // Returns the clockwise bore that strips leave. `centrelines` is convex and counter-clockwise.
  Polygon BoreWithin(const Polygon& centrelines) const;

  // Adds the two corners of a limb's tip to a counter-clockwise outline, and the limb's channel.
  void AddLimb(Point start, Point direction, double length, Layout& layout) const;

  // The docs of the profiles call the first four of these W, H, S and e.
  double channel_width;
  double channel_height;
  double thickness;
  double edge_wall;
  double web;
};

}  // namespace mechc

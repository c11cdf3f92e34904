#pragma once

#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "core/geometry/loop.h"
#include "core/history/frame.h"

// A flat figure on a plane. The worker builds from its loops, and the scripts from its dimensions.
namespace mechc::part {

struct Rectangle {
  Number width, height, corner_radius;
};

struct Circle {
  Number radius;
};

struct Slot {
  Number length, width, angle_deg;
};

struct RegularPolygon {
  Number sides;
  Number size;  // This is the radius to the corners, or else the width across the flats.
  bool is_across_flats = false;
};

// The corners are in the caller's order, either way round. They may repeat, or lie in line.
struct Corners {
  struct Corner {
    Number u, v, radius;
  };
  std::vector<Corner> corners;
};

// The section of a strap member. Its names are spelt as the catalogue spells them.
struct StrapSection {
  std::string profile;
  // These are the parameters that were given, and the strap's width and thickness.
  std::vector<std::pair<std::string, Number>> params;
  bool is_outer_only = false;
  Number grow;
};

struct Sketch {
  std::string path;  // This is its place in the Intent, such as "sketches[0]".
  std::string id;    // This is the caller's text, and may be empty.
  Frame plane;       // The frame's x is u, its y is v, and its z is the normal. It has no turns.
  Vector up;         // An extrude goes this way by default. It is the normal, but +y on xz.
  Number u, v;       // The figure's origin lies here.
  std::variant<Rectangle, Circle, Slot, RegularPolygon, Corners, StrapSection> figure;
  // These are the figure's outline and then its holes, placed in u and v. A circle is four arcs.
  std::vector<Loop> loops;
};

}  // namespace mechc::part

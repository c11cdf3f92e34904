#pragma once

#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "core/geometry/contour.h"
#include "core/history/path_figure.h"
#include "core/history/query.h"

// A flat figure on a plane. The worker builds from its contours, and the scripts from its
// dimensions.
namespace mechc::part {

struct Rectangle {
  Number width, height, corner_radius;
};

struct Circle {
  Number radius;
};

struct Slot {
  Number length, width;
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

struct Ellipse {
  Number width, height;
};

// The convex hull of some circles. Each is u, v and a radius, which is 0 for a point.
struct Hull {
  std::vector<Vector> circles;
};

// The union of `add`, less each of `cut`, within each of `intersect`. Those are the places of
// earlier sketches in the history, whose figures are put on this one's plane.
struct Combination {
  std::vector<size_t> add, cut, intersect;
};

struct Lettering {
  std::string text;  // This is the caller's text, the same however it was saved.
  Number height;
  // Each letter has its contours, in its place in the text, for capitals that are 1 mm high.
  std::vector<std::vector<Contour>> letters;
};

// An involute spur gear, with a tooth that points along +u.
struct Gear {
  Number module, teeth, pressure_angle_deg, backlash;
};

// A body of a DXF or SVG file, in the file's own coordinates.
struct DrawnBody {
  std::vector<Loop> loops;  // These are its outline and then its holes.
};

// The very faces that the sketch is on.
struct BodyFaces {};

struct Sketch {
  std::string path;  // This is its place in the Intent, such as "sketches[0]".
  std::string id;    // This is the caller's text, and may be empty.
  Frame plane;       // The frame's x is u, its y is v, and its z is the normal. It has no turns.
  Vector up;         // An extrude goes this way by default. It is the normal, but +y on xz.
  std::optional<FacePlane> on;  // If this is set, only the offset of `plane` counts.
  bool has_own_plane = false;   // This is true if the caller gave a plane, an offset or a face.
  Number u, v;                  // The figure's origin lies here.
  Number angle_deg;             // The figure is turned about its origin, from +u toward +v.
  Number grow;                  // The figure is offset outward by this much.
  std::variant<Rectangle, Circle, Slot, RegularPolygon, Corners, StrapSection, PathFigure, Ellipse,
               Hull, Combination, Lettering, Gear, DrawnBody, BodyFaces>
      figure;
  // These are the figure's outline and then its holes, placed and turned but not grown. A circle is
  // four arcs. There are none for an ellipse, a combination, lettering or a body's faces.
  std::vector<Contour> contours;
};

}  // namespace mechc::part

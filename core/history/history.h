#pragma once

#include <array>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/geometry/loop.h"
#include "core/history/number.h"

// An Intent that passed every check that needs no CAD kernel, with its defaults filled in and its
// steps in the order that they run. The solid, the script and the journal each read this alone.
namespace mechc::part {

// Where in the Intent something is.
struct Step {
  std::string path;  // Such as "modifiers[2]".
  std::string id;    // The caller's text, which may be empty.
  int turn = 0;      // Of a feature or a modifier: how many run before it.
};

// A way along a world axis.
struct Heading {
  int axis = 2;  // 0 for x.
  int sign = 1;

  // Such as "+z".
  std::string Name() const { return {sign > 0 ? '+' : '-', "xyz"[axis]}; }
};

// A parameter of the Intent. Its formula names only those before it.
struct Variable {
  std::string name;  // The caller's text, as is the description.
  std::string description;
  std::string unit;  // As it was declared, or empty. The number is in mm or degrees all the same.
  Number number;
};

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
  Number size;  // The radius to the corners, unless it is across the flats.
  bool is_across_flats = false;
};

// In the caller's order, either way round. Corners may repeat, or lie in line.
struct Corners {
  struct Corner {
    Number u, v, radius;
  };
  std::vector<Corner> corners;
};

struct StrapSection {
  std::string profile;  // As the catalogue spells it, and the names below.
  std::vector<std::pair<std::string, Number>> params;  // Those given, and the strap's two sizes.
  bool is_outer_only = false;
  Number grow;
};

struct Sketch {
  Step step;
  int normal = 2;  // The world axis that `offset` is along. u and v are the other two, in order.
  Number offset;
  Number u, v;  // Where the figure's origin lies.
  std::variant<Rectangle, Circle, Slot, RegularPolygon, Corners, StrapSection> figure;
  // The figure in place, in u and v: its outline, then its holes. A circle is four arcs.
  std::vector<Loop> loops;

  int UAxis() const { return normal == 0 ? 1 : 0; }
  int VAxis() const { return normal == 2 ? 1 : 2; }
};

// Seams and edges between tangent faces are never among what it selects.
struct Selector {
  enum Rule {
    kEvery,
    kFacing,    // Of the outermost flat faces that look along `heading`.
    kParallel,  // Straight, and along the axis of `heading`.
    kStraight,
    kCircular,
    kConcave,
    kConvex,
    kNear,   // The one nearest `point`.
    kAnyOf,  // Of `terms`.
    kAllOf,
  };

  Rule rule = kEvery;
  Heading heading{};
  std::array<Number, 3> point{};
  std::vector<Selector> terms{};
};

// Of a hole or a body, or else of all that an earlier pattern in the same list holds.
struct Pattern {
  Step step;
  std::optional<size_t> of;
  Number count;  // With the original.
  Number pitch;  // In mm along the axis, or right-handed degrees about it.
  bool is_circular = false;
  Heading axis;
};

// Each copy finds where its own axis meets the body as it was before any of them.
struct Hole {
  struct Counterbore {
    Number diameter, depth;
  };
  struct Countersink {
    Number diameter, angle_deg;
  };

  Number diameter;
  std::optional<Number> depth;              // Or through.
  Heading face;                             // It comes from this side.
  std::array<std::optional<Number>, 3> at;  // Or the body's middle. On its own axis, `start`.
  // The x, y or z that was given on its own axis. It shapes nothing, and is only checked.
  std::optional<Number> axial_coordinate;
  std::optional<Counterbore> counterbore;
  std::optional<Countersink> countersink;  // Never both.
  std::vector<Pattern> patterns;
};

struct Blend {
  bool is_chamfer = false;  // Or a fillet.
  Number size;
  Selector edges;
};

struct Shell {
  Number thickness;
  std::optional<Heading> open_face;
};

// Unites the body with copies of itself. The first pattern is the modifier's own step.
struct Repeat {
  std::vector<Pattern> patterns;
};

struct Modifier {
  Step step;
  std::variant<Hole, Blend, Shell, Repeat> action;
};

struct Cuboid {
  std::array<Number, 3> size;
  bool is_centred = true;
};

struct Cylinder {
  Number radius, height;
  Heading axis;
  bool is_centred = true;
};

struct Sphere {
  Number radius;
};

// These name sketches by their place in the plan.
struct Extrude {
  size_t sketch = 0;
  Number distance;
  Heading direction;  // Normal to the sketch.
};

struct Revolve {
  size_t sketch = 0;
  Heading axis;  // The sketch's u or v, with the sketch all to one side.
  Number angle_deg;
};

struct Loft {
  std::vector<size_t> sketches;  // Two or more, with no holes.
  bool is_ruled = false;
};

enum class Operation { kAdd, kCut, kIntersect };

// It is built, moved, modified, and then combined with all before it. The first one adds.
struct Feature {
  Step step;
  std::variant<Cuboid, Cylinder, Sphere, Extrude, Revolve, Loft> solid;
  std::array<Number, 3> position;
  Operation operation = Operation::kAdd;
  std::vector<Modifier> modifiers;
};

struct Plan {
  std::string name;  // The caller's text, as is the description.
  std::string description;
  std::vector<Variable> variables;
  std::vector<Sketch> sketches;     // Those that features use.
  std::vector<Feature> features;    // One or more, unless there are extras.
  std::vector<Modifier> modifiers;  // Of the whole.
  std::string extras;
};

}  // namespace mechc::part

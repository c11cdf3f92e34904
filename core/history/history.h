#pragma once

#include <array>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/history/frame.h"
#include "core/history/query.h"
#include "core/history/sketch.h"

// The one model of a part: steps that run in order, each with a body, a frame and one operation.
//
// core/intent makes a History from an Intent, however that was written. A History has passed every
// check that needs no CAD kernel, and has its defaults filled in. The worker and the scripts read
// nothing else:
//
//   for (const Task& task : TasksOf(history))
//     std::visit([&](const auto& operation) { Do(operation, task); }, task.source->operation);
namespace mechc::part {

inline constexpr double kLeastSizeMm = 0.001;
inline constexpr double kFarthestMm = 100000;

// A parameter of the Intent. Its formula names only the parameters before it.
struct Variable {
  std::string name;  // The name and the description are the caller's text.
  std::string description;
  std::string unit;  // This is the declared unit, if any. The number is always in mm or degrees.
  Number number;
};

struct Cuboid {
  Vector size;
  bool is_centred = true;
};

struct Cylinder {
  Number radius, height;
  Vector axis;
  bool is_centred = true;
};

struct Sphere {
  Number radius;
};

// An extrude, a revolve and a loft name sketches by their place in the history.
struct Extrude {
  size_t sketch = 0;
  Number distance;
  Vector direction;  // It never lies in the sketch's plane.
};

struct Revolve {
  size_t sketch = 0;
  // The axis passes through the origin and is parallel to the sketch, which lies to one side of it.
  Vector axis;
  Number angle_deg;
};

struct Loft {
  std::vector<size_t> sketches;  // There are two or more, and none has holes.
  bool is_ruled = false;
};

enum class Boolean { kAdd, kCut, kIntersect };

// Builds a shape in the world's axes, moves it by the frame's origin, applies the frame's turns,
// and combines it with the body. Adding to a body that does not exist starts that body.
struct Solid {
  using Shape = std::variant<Cuboid, Cylinder, Sphere, Extrude, Revolve, Loft>;
  Shape shape;
  Boolean boolean = Boolean::kAdd;
};

// Combines another body with the step's own, as a Solid combines its shape.
struct Combine {
  size_t tool = 0;
  Boolean boolean = Boolean::kAdd;
  bool keeps_tool = false;
};

// Moves the body by the frame's origin, and then applies the frame's turns.
struct Move {};

// Drills along the line through the frame's origin, from the side that the frame's z points to.
// Depths count from where that line first meets material.
struct Hole {
  struct Counterbore {
    Number diameter, depth;
  };
  struct Countersink {
    Number diameter, angle_deg;
  };

  Number diameter;
  std::optional<Number> depth;  // This is unset for a through hole.
  // Each coordinate that is marked here is that of the centre of the body's bounding box.
  std::array<bool, 3> is_centred{};
  bool has_start = false;  // If true, the hole starts at the origin and not outside the body.
  // This is an x, y or z that was given along the hole's own world axis. It is only checked.
  std::optional<Number> axial_coordinate;
  std::optional<Counterbore> counterbore;
  std::optional<Countersink> countersink;  // A hole never has both this and a counterbore.
};

// A fillet or a chamfer.
struct Blend {
  bool is_chamfer = false;
  Number size;
  EdgeQuery edges;
};

struct Shell {
  Number thickness;
  std::optional<FaceQuery> open_faces;
};

// A pattern or a mirror: does earlier steps again in new places.
struct Repeat {
  // The copies are spaced along the frame's z. The count includes the original.
  struct Linear {
    Number count, spacing;
  };
  // The copies are turned about the frame's z, through its origin. The count includes the original.
  struct Circular {
    Number count, step_deg;
  };
  // There is one copy for each offset.
  struct Offsets {
    std::vector<Vector> offsets;
  };
  // The one copy is reflected in the plane through the frame's origin that is normal to its z.
  struct Reflection {};

  // These are the places in the history of earlier Solids, Holes and Repeats. A Repeat stands for
  // its originals and its copies. If there are none, the whole body is copied and united.
  std::vector<size_t> of;
  std::variant<Linear, Circular, Offsets, Reflection> layout;
};

using Operation = std::variant<Solid, Combine, Move, Hole, Blend, Shell, Repeat>;

inline constexpr size_t kMainBody = 0;

struct Step {
  std::string path;  // This is its place in the Intent, such as "steps[2]".
  std::string id{};  // This is the caller's text, and may be empty.
  size_t body = kMainBody;
  Frame frame{};
  Operation operation{};
};

struct History {
  std::string name;  // The name, the description and the extras are the caller's text.
  std::string description;
  std::string extras;
  std::vector<Variable> variables;
  std::vector<Sketch> sketches;  // These are only the sketches that steps use.
  std::vector<Step> steps;       // There is at least one, unless there are extras.
  std::string steps_path;        // A warning about all the steps names this list of the Intent.
  // The bodies' names are the caller's text. A body that is used up may have an empty name.
  std::vector<std::string> bodies{"main"};
  std::vector<size_t> results;  // These bodies are left at the end, and are the part.

  // A part with any body but the main one is written as an assembly of named bodies.
  bool IsAssembly() const { return results != std::vector{kMainBody}; }
};

}  // namespace mechc::part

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

// The base has `radius`, and the axis runs from there to the top.
struct Cone {
  Number radius, top_radius, height;
  Vector axis;
  bool is_centred = true;
};

struct Torus {
  Number radius, tube_radius;
  Vector axis;
};

// A rod with the basic 60 degree thread, from the origin along the axis. A crest is centred on +x
// at the base, or on +y if the axis is x. It taps a hole if it is cut, and is otherwise a screw.
struct Thread {
  Number diameter, pitch, length;
  Vector axis;
  Number clearance;  // A screw's radii shrink by this, and a hole's grow.
  Number lead_in;    // A screw's far end, or each open end of a hole, is chamfered this long.
  bool is_left_handed = false;
};

// The shapes below name sketches by their place in the history.
struct Extrude {
  // It ends where it next meets material or, if it is cut, where it next leaves material.
  struct UntilNext {};
  struct Through {};

  size_t sketch = 0;
  std::variant<Number, UntilNext, Through, FaceReference> end;  // A Number is the distance.
  // It never lies in the sketch's plane. If it is unset the sketch is on a face, and the extrude
  // goes out of that face if it adds, and otherwise in.
  std::optional<Vector> direction;
  bool is_symmetric = false;
  Number draft_deg{}, twist_deg{};  // At most one of these is not zero.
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

// The profile's origin rides the path. Its own plane is not used.
struct Sweep {
  struct Polyline {
    std::vector<Vector> points;
    Number bend_radius;
  };
  struct AlongSketch {
    size_t sketch;  // Its figure is an open path.
  };
  // It winds about z, from [radius, 0, 0].
  struct Helix {
    Number radius, pitch, turns;
    bool is_left_handed;
  };

  size_t sketch = 0;
  std::variant<Polyline, AlongSketch, Helix> path;
};

// The solids of a STEP file, where the file places them.
struct Import {
  std::string name;  // This is the caller's text.
  std::string bytes;
};

// A solid of flat faces. No Intent can write one: the pieces of a frame are made of them.
struct Polyhedron {
  std::vector<std::vector<Xyz>> faces;  // Corners run counter-clockwise, seen from outside.
};

enum class Boolean { kAdd, kCut, kIntersect };

// Builds a shape in the world's axes, moves it by the frame's origin, applies the frame's turns,
// and combines it with the body. Adding to a body that does not exist starts that body.
struct Solid {
  using Shape = std::variant<Cuboid, Cylinder, Sphere, Cone, Torus, Thread, Extrude, Revolve, Loft,
                             Sweep, Import, Polyhedron>;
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
// Depths count from where that line first meets material. If the step is on a face, the origin's x
// and y are u and v there, and the hole starts at that face and counts its depths from it.
struct Hole {
  struct Counterbore {
    Number diameter, depth;
  };
  struct Countersink {
    Number diameter, angle_deg;
  };

  Number diameter;
  std::optional<Number> depth;  // This is unset for a through hole.
  // Each coordinate that is marked here is that of the centre of the body's bounding box, or that
  // of the centroid of the face that the hole is on.
  std::array<bool, 3> is_centred{};
  bool has_start = false;  // If true, the hole starts at the origin and not outside the body.
  // This is an x, y or z that was given along the hole's own world axis. It is only checked.
  std::optional<Number> axial_coordinate;
  std::optional<Counterbore> counterbore;
  std::optional<Countersink> countersink;  // A hole never has both this and a counterbore.
  std::optional<Number> tip_angle_deg;     // A blind hole has a cone of this angle below its depth.

  double MouthRadius() const {
    if (counterbore) return counterbore->diameter.value / 2;
    return (countersink ? countersink->diameter : diameter).value / 2;
  }

  // Returns the depth of the counterbore or of the countersink's cone, or 0 if there is neither.
  double MouthDepth() const {
    if (counterbore) return counterbore->depth.value;
    if (!countersink) return 0;
    return (MouthRadius() - diameter.value / 2) * Cot(countersink->angle_deg.value / 2);
  }
};

// A fillet or a chamfer.
struct Blend {
  // A chamfer may reach `size` on one of `faces`, and this far on the other side of the edge.
  struct SecondDistance {
    Number size;
    FaceQuery faces;
  };

  bool is_chamfer = false;
  Number size;
  EdgeQuery edges;
  std::optional<SecondDistance> second{};
};

struct Shell {
  Number thickness;
  std::optional<FaceQuery> open_faces;
  bool is_outward = false;
};

// Cuts the body on the frame's plane. The side that the frame's z points to is above.
struct Split {
  enum Keep { kAbove, kBelow, kBoth } keep = kAbove;
  std::optional<size_t> into{};  // If both are kept, what is above may start this other body.
};

// Tilts faces about their lines on the frame's plane, so that the body narrows along the frame's z.
// If the step is on a face, it narrows from that face into the body.
struct FaceDraft {
  FaceQuery faces;
  Number angle_deg;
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

using Operation = std::variant<Solid, Combine, Move, Hole, Blend, Shell, Split, FaceDraft, Repeat>;

inline constexpr size_t kMainBody = 0;

struct Step {
  std::string path;  // This is its place in the Intent, such as "steps[2]".
  std::string id{};  // This is the caller's text, and may be empty.
  size_t body = kMainBody;
  Frame frame{};
  Operation operation{};
  std::optional<FacePlane> on{};  // If this is set, the frame's plane is that of these faces.
  bool reads_body = false;        // This is true if a body, as it then is, shapes or places it.
  bool selects_by_id = false;     // This is true if a query of it names a face or an edge by id.
};

// Returns the shape of a step, or null if the step is no solid of that kind.
template <typename Shape>
const Shape* ShapeOf(const Step& step) {
  const auto* solid = std::get_if<Solid>(&step.operation);
  return solid != nullptr ? std::get_if<Shape>(&solid->shape) : nullptr;
}

// Returns the places of the sketches that a step names. A sweep's profile comes first.
std::vector<size_t> SketchesOf(const Step& step);

// What the caller says that the part must measure.
struct Expectation {
  std::optional<double> volume_mm3, mass_g, solid_count, hole_count;
  std::array<std::optional<double>, 3> size_mm;
  double tolerance = 0;  // This is a share of each expected volume, mass or size.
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
  std::string material;         // This is empty if the caller gave a density.
  double density_g_cm3 = 0;
  Expectation expected;

  // A part with any body but the main one is written as an assembly of named bodies.
  bool IsAssembly() const { return results != std::vector{kMainBody}; }
};

}  // namespace mechc::part

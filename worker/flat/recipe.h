#pragma once

#include <limits>
#include <memory>

#include <absl/functional/function_ref.h>
#include <gp_Dir.hxx>
#include <gp_Trsf.hxx>

#include "core/history/tasks.h"

// What the flat pass knows of a task before it has seen any solid: the outlines, and how to find
// their heights. Each shape has axes of its own, in which it runs along z.
namespace mechc::worker::flat {

inline constexpr double kEndless = std::numeric_limits<double>::infinity();

// A figure on z = 0, with the role of the face that each of its edges sweeps.
struct Figure {
  Loop edges;                 // These are all its loops, with the material to the left.
  std::vector<size_t> sides;  // For each edge, this is a place in `roles`.
  std::vector<std::string> roles;
};

// The outermost level faces that look one way. A shape that is on them has its z = 0 there.
struct Seat {
  gp_Dir outward;
  std::vector<const part::Step*> makers;  // If there are none, any step's faces count.
  double sense;                           // This is 1 if the shape's z is `outward`, or else -1.
};

// A shape may be centred on a body or a face, but its outline is needed before they are made. So
// the centre is guessed, and checked when they are.
struct Guess {
  gp_XYZ centre;
  gp_XYZ mask;  // This is 1 for each world axis that the shape depends on, and otherwise 0.
};

inline constexpr std::string_view kOffCentre =
    "is centred on an uneven body or face, and not placed by its coordinates";

struct Prism {
  Figure figure;
  double low, high;  // Either may be infinite in a cut.
  std::string low_role, high_role;
  std::optional<Seat> until{};  // If this is set, its one infinite end is on these faces instead.
};

// A hole that goes down its z.
struct Drill {
  Figure wall;
  std::optional<Figure> mouth;         // This is its counterbore, or the rim of its countersink.
  std::optional<double> axial_height;  // This is the hole's axial coordinate, on its own z.
};

struct Action;

// These make one body, from nothing.
using Recipe = std::vector<const Action*>;

struct Shape {
  std::variant<Prism, Drill, Recipe> form;
  gp_Trsf place{};  // This takes its own axes to where its original is.
  std::optional<Seat> seat{};
  std::optional<Guess> guess{};
};

// One task: a shape that is added or cut in each of some places.
struct Action {
  struct Place {
    const part::Instance* instance;
    gp_Trsf move;  // This takes the original there.
  };

  const part::Task* task;
  const part::Task* batch;  // This is the first task of its batch.
  bool adds;
  std::shared_ptr<const Shape> shape;
  std::vector<Place> places;
};

// Visits each figure of an action, with the transform that takes it to one of its places and then
// by `move`. The figures of a body's recipe are visited too, with their own actions.
void ForEachFigure(const Action& action, const gp_Trsf& move,
                   absl::FunctionRef<void(const Action&, const Figure&, const gp_Trsf&)> visit);

// Returns whether the turn only swaps the world's axes, and so takes a box to a box.
bool IsAlongWorldAxis(const gp_Trsf& to_plan);

// The transform must leave z upright. The material stays to the left even if it reflects.
Loop Projected(const Figure& figure, const gp_Trsf& move);

}  // namespace mechc::worker::flat

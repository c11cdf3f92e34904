#pragma once

#include <set>

#include "worker/flat/recipe.h"
#include "worker/flat/stack.h"

// Finds the heights of a shape that depend on the body: its seat, and where a hole meets material.
// Each function throws Declined wherever the kernel's path might reject the step.
namespace mechc::worker::flat {

// Gives heights that are meant to be one the very same number.
class Levels {
 public:
  double At(double height);

 private:
  std::set<double> known_;
};

// A shape's own z axis, as it lies in the plan.
struct Plumb {
  explicit Plumb(const gp_Trsf& to_plan)
      : foot{to_plan.Value(1, 4), to_plan.Value(2, 4)},
        zero(to_plan.Value(3, 4)),
        sense(std::copysign(1, to_plan.Value(3, 3))) {}

  double InPlan(double own) const { return zero + sense * own; }
  Span InPlan(Span own) const { return Sorted(InPlan(own.low), InPlan(own.high)); }
  double Own(double height) const { return (height - zero) * sense; }
  Span Own(Span span) const { return Sorted(Own(span.low), Own(span.high)); }

  static Span Sorted(double one, double other) {
    return {std::min(one, other), std::max(one, other)};
  }

  Point foot;
  double zero, sense;
};

struct FoundSeat {
  double height;
  double lift;  // A shape that is on it moves this far along its own z.
  std::vector<size_t> cells;
};

// The transform takes the stack's own world to the plan.
FoundSeat Find(const Seat& seat, const Stack& stack, const gp_Trsf& to_plan);

// The guess is of the seat's centroid or, if there is none, of the centre of the body's box.
void CheckGuess(const Guess& guess, const FoundSeat* seat, const Stack& stack,
                const gp_Trsf& to_plan);

// Returns the box round the cells that have material.
Box BoxOf(const Stack& stack);

// These are heights on the hole's own z.
struct Bore {
  double start, entry, bottom;
};

Bore BoreOf(const part::Step& step, const Plumb& plumb, const Footprint& wall, const Stack& stack);

// Declines a hole whose axial coordinate may have been meant as its start.
void CheckAxialHeight(double given, const part::Hole& hole, const Bore& bore, const Plumb& plumb,
                      const Footprint& mouth, const Stack& stack);

}  // namespace mechc::worker::flat

#pragma once

#include <functional>
#include <optional>

#include "core/section/shape.h"
#include "core/section/specification.h"

// This rounds a catalogue layout, or rejects a radius and gives the largest that would pass.
namespace mechc {

struct RoundedShape {
  Shape shape;
  double outer_wall;  // It is measured for the check, and kept for the report.
};

// Bisects, since a larger radius only ever moves its arc further from the corner. The steps are
// whole millionths of a mm, so that a limit that is a round number comes out as that number.
double LargestThatPasses(double failing_radius, const std::function<bool(double)>& passes);

// Rounds the layout, or rejects the first radius at fault. Step 3 of checking is the corner radius:
// it must fit with no fillets, and leave every wall at min_wall_mm or more. Step 4 is the fillet:
// it must fit beside that corner radius.
std::optional<RoundedShape> ApplyRadii(const Specification& spec, const Layout& layout,
                                       Rejection& rejection);

}  // namespace mechc

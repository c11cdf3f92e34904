#pragma once

#include <optional>

#include "core/geometry/effort.h"
#include "core/geometry/loop.h"

namespace mechc {

// A line across the material, from a loop to itself.
struct FinOrNeck {
  size_t loop;
  Point from;
  Point to;

  double Thickness() const { return Length(to - from); }
};

// The thinnest fin or neck of the loops that is under `ceiling`, if there is one. That is:
// - the diameter of a disc in the material that is square to the boundary at both ends, where a
//   concave corner is square to every direction between its sides' normals;
// - the narrow end of a wall whose faces are within 25 degrees of parallel;
// - the root of a spike that is as sharp as that.
// So the tip of a corner is none, whether it is sharp, chamfered or rounded.
std::optional<FinOrNeck> ThinnestFinOrNeck(std::span<const Loop> loops, double ceiling,
                                           const Checkpoint& checkpoint = NeverStop);

}  // namespace mechc

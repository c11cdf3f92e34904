#pragma once

#include <optional>

#include "core/geometry/effort.h"
#include "core/geometry/loop.h"

// This measures fins and necks: thin material that lies between two parts of the same loop.
namespace mechc {

// A fin or a neck is given as a line across the material, with both ends on one loop.
struct FinOrNeck {
  size_t loop;
  Point from;
  Point to;

  double Thickness() const { return Length(to - from); }
};

// Returns the thinnest fin or neck that is under `ceiling`, if there is one. Three things count:
// - the diameter of a disc in the material that is normal to the boundary at both ends, where a
//   concave corner has every normal between those of its sides;
// - the narrow end of a wall whose faces are within 25 degrees of parallel;
// - the root of a spike whose sides are within 25 degrees of parallel.
// So the tip of a corner does not count, whether it is sharp, chamfered or rounded.
std::optional<FinOrNeck> ThinnestFinOrNeck(std::span<const Loop> loops, double ceiling,
                                           const Checkpoint& checkpoint = NeverStop);

}  // namespace mechc

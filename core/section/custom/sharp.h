#pragma once

#include "core/section/custom/given_radii.h"
#include "core/section/specification.h"

namespace mechc::custom {

// One body, before its corners are rounded. It has the arcs that the booleans needed already.
struct SharpShape {
  std::vector<Ring> rings;  // The outline, then the bores. None touches itself.
  GivenRadii radii{};
};

// The union of the solids less the voids. It rejects every polygon that has no area or crosses
// itself; or else a result that is not one body; or else radii that conflict or round nothing.
std::optional<SharpShape> SharpShapeOf(const Drawing& drawing, const Specification& spec,
                                       Rejection& rejection, const Checkpoint& checkpoint);

}  // namespace mechc::custom

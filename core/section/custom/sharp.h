#pragma once

#include "core/section/custom/given_radii.h"
#include "core/section/specification.h"

// This turns a drawing into one checked body whose corners are still to be rounded.
namespace mechc::custom {

// A sharp shape already has the fillets that had to be made before the booleans.
struct SharpShape {
  std::vector<Ring> rings;  // The outline comes first, then the bores. None touches itself.
  GivenRadii radii{};
};

// Unites the solids and subtracts the voids. It rejects the first of these kinds of fault that it
// finds: polygons that have no area or cross themselves; a result that is not one body; radii that
// conflict or round nothing.
std::optional<SharpShape> SharpShapeOf(const Drawing& drawing, const Specification& spec,
                                       Rejection& rejection, const Checkpoint& checkpoint);

}  // namespace mechc::custom

#pragma once

#include "core/section/custom/sharp.h"

// This splits the rings of a composite into bodies.
namespace mechc::custom {

// Returns each body with its own bores and radii, the largest first. It rejects bodies that share
// only a point, and material that is only a point wide.
std::vector<SharpShape> BodiesOf(const Drawing& drawing, const SharpShape& shape,
                                 Rejection& rejection, const Checkpoint& checkpoint);

}  // namespace mechc::custom

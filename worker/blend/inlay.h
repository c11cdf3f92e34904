#pragma once

#include "worker/blend/hoop.h"

// Blends hoops by setting their bands into the skin of a solid, in place of the strips that they
// cover. No two faces are intersected, so a band may be tangent to its sides.
namespace mechc::worker {

// The blending must be of hoops alone, each with room for its band. The result is checked. Throws
// Unsound.
Body Inlaid(const Body& solid, const Blending& blending, const part::Step& maker);

}  // namespace mechc::worker

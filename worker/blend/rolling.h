#pragma once

#include "worker/blend/hoop.h"

// Follows a ball or a bevel round a hoop whose wedge changes along it, such as the mouth of a cross
// hole, and fits faces to what it traces.
namespace mechc::worker {

// The faces look out of the material. Throws Unsound.
Shapes RolledBand(const Hoop& hoop, const Blending& blending);

}  // namespace mechc::worker

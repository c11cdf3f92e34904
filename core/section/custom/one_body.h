#pragma once

#include "core/geometry/effort.h"
#include "core/section/custom/drawing.h"
#include "core/section/custom/ring.h"

// This checks that a custom section is exactly one body.
namespace mechc::custom {

// Moves the outline to the front of `rings`. It rejects rings that bound nothing, several bodies,
// or material that is only a point wide.
void CheckIsOneBody(const Drawing& drawing, std::vector<Ring>& rings, Rejection& rejection,
                    const Checkpoint& checkpoint);

}  // namespace mechc::custom

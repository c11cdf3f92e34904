#pragma once

#include "worker/checks/blend_faces.h"

// Checks a blend's change of volume against the lengths and the angles of its edges.
namespace mechc::worker {

// Throws Unsound.
void CheckBlendVolume(const BlendResult& result, const BlendFaces& found);

}  // namespace mechc::worker

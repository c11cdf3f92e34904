#pragma once

#include "worker/kernel/shapes.h"

// These are the kernel's own checks of a shape, arranged to stay quick on faces with many holes.
namespace mechc::worker {

bool IsValid(const TopoDS_Shape& solid);

// The sound faces have passed before, or cannot be wrong. Only how they join the rest is checked.
bool IsValidGiven(const Shapes& sound_faces, const TopoDS_Shape& solid);

// Returns whether faces pass through each other. It is slow, and needs a valid shape.
bool CrossesItself(const TopoDS_Shape& shape);

}  // namespace mechc::worker

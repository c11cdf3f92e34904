#pragma once

#include "worker/kernel/shapes.h"

// Splits round faces, so that none goes much more than a quarter of the way round its axis.
namespace mechc::worker {

// Returns a copy with the same structure and the same volume. Throws Unsound if it cannot.
TopoDS_Shape InQuarters(const TopoDS_Shape& solids);

}  // namespace mechc::worker

#pragma once

#include "worker/kernel/shapes.h"

namespace mechc::worker {

// The kernel may give faces the right surfaces, but an edge that strays from where they cross. Such
// a solid is not closed, so its volume is wrong. This fits each such edge again, and moves its
// vertices to where their faces meet. It changes the shape in place, keeps every surface, and
// leaves an edge that it cannot improve. Returns whether it fitted any edge.
bool RefitStrayEdges(const TopoDS_Shape& shape);

}  // namespace mechc::worker

#pragma once

#include "worker/kernel/shapes.h"

// This repairs stray edges. The kernel may give two faces the right surfaces, but an edge that lies
// off their intersection. Such a solid is not closed, so its volume is wrong.
namespace mechc::worker {

// Fits each stray edge again, and moves its vertices to where their faces meet. It changes the
// shape in place, keeps every surface, and leaves alone an edge that it cannot improve. Returns
// whether it fitted any edge.
bool RefitStrayEdges(const TopoDS_Shape& shape);

}  // namespace mechc::worker

#pragma once

#include <Bnd_Box.hxx>

#include "worker/kernel/shapes.h"

// Covers an edge or a face with small boxes. Together they fit a slanted or a curved one far more
// closely than its own box does.
namespace mechc::worker {

// The boxes hold all that is within `margin` of the edge or the face.
std::vector<Bnd_Box> TilesOf(const TopoDS_Shape& edge_or_face, double margin);

}  // namespace mechc::worker

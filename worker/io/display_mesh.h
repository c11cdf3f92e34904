#pragma once

#include <span>

#include "mechc/v1/mesh.pb.h"
#include "worker/naming/edge_ids.h"

// Gathers the triangles of a part's faces, and the points of its edges, in the report's order.
namespace mechc::worker {

// A shape, and a copy of it that lists its faces and edges in the same order.
struct Twins {
  TopoDS_Shape original, copy;
};

// `twins.original` holds the solids of all the bodies. `meshed` has been meshed, and is either
// `twins.copy` or the same solids with some faces split.
v1::DisplayMesh DisplayMeshOf(const TopoDS_Shape& meshed, const Twins& twins,
                              std::span<const NamedEdge> edges);

}  // namespace mechc::worker

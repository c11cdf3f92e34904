#pragma once

#include <string>

#include "worker/query/body.h"

// Finds the one face or edge that an id names. An id whose face or edge is gone or split is
// rejected with the candidates, so it never stands for another.
namespace mechc::worker {

// `path` is that of the id in its Intent.
TopoDS_Face FaceWithId(const Body& body, const std::string& id, const std::string& path);

// Returns the kernel's edges that make up the edge.
Shapes EdgeWithId(const Body& body, const std::string& id, const std::string& path);

}  // namespace mechc::worker

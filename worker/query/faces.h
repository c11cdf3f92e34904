#pragma once

#include "core/history/query.h"
#include "worker/kernel/shapes.h"

// Answers a query for faces.
namespace mechc::worker {

// Returns the faces that the query picks, in the shape's own order. There may be none.
std::vector<TopoDS_Face> Select(const TopoDS_Shape& shape, const part::FaceQuery& query);

}  // namespace mechc::worker

#pragma once

#include "core/history/query.h"
#include "worker/kernel/shapes.h"

// Answers a query for edges, and a few other questions about where faces meet.
namespace mechc::worker {

// Faces or edges that differ by fewer radians are tangent. The kernel's own blends come near it.
inline constexpr double kTangentAngle = 0.01;

// An edge where two faces meet at an angle.
struct Crease {
  TopoDS_Edge edge;
  size_t place;  // This is its place among all the shape's edges.
  TopoDS_Face one;
  TopoDS_Face other;
  bool is_convex;
};

// Returns the edges that the query picks. It rejects `path` if there are none, or if the query is
// ambiguous.
std::vector<Crease> Select(const TopoDS_Shape& shape, const part::EdgeQuery& query,
                           const std::string& path);

bool HasConcaveEdge(const TopoDS_Shape& shape);

// Returns whether one of these faces of the shape runs on smoothly into another face.
bool HasTangentEdge(const Shapes& faces, const TopoDS_Shape& shape);

}  // namespace mechc::worker

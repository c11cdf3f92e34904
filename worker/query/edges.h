#pragma once

#include "worker/query/faces.h"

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

// Returns the edges that the query picks. It rejects the query if there are none, or if it is
// ambiguous.
std::vector<Crease> Select(const Body& body, const part::EdgeQuery& query, const Asker& asker);

std::vector<Crease> CreasesOf(const TopoDS_Shape& shape);

// Returns the face's outward normal at a point of one of its edges.
gp_Dir NormalBeside(const TopoDS_Edge& edge, const TopoDS_Face& face, double parameter);

// Returns whether one of these faces of the shape runs on smoothly into another face.
bool HasTangentEdge(const Shapes& faces, const TopoDS_Shape& shape);

}  // namespace mechc::worker

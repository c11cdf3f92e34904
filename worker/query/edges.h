#pragma once

#include <gp_Circ.hxx>

#include "worker/query/faces.h"

// Answers a query for edges, and a few other questions about where faces meet.
namespace mechc::worker {

// Faces or edges that differ by fewer radians are tangent. The kernel's own blends come near it.
inline constexpr double kTangentAngle = 0.01;

// An edge where two faces meet at an angle.
struct Crease {
  const TopoDS_Face& Side(int side) const { return side == 0 ? one : other; }

  // Returns the same crease, with its faces the other way round.
  Crease Flipped() const { return {TopoDS::Edge(edge.Reversed()), other, one, is_convex}; }

  TopoDS_Edge edge;  // It runs as it does in `one`, which lies to its left.
  TopoDS_Face one;
  TopoDS_Face other;
  bool is_convex;
};

// Returns the edges that the query picks. It rejects the query if there are none, or if it is
// ambiguous.
std::vector<Crease> Select(const Body& body, const part::EdgeQuery& query, const Asker& asker);

std::vector<Crease> CreasesOf(const TopoDS_Shape& shape);

// These two go by shape and not by the kind of curve, since a loft's edges are all splines.
std::optional<gp_Dir> StraightWay(const TopoDS_Edge& edge);
std::optional<gp_Circ> CircleOf(const TopoDS_Edge& edge);

// Returns the face's outward normal at a point of one of its edges.
gp_Dir NormalBeside(const TopoDS_Edge& edge, const TopoDS_Face& face, double parameter);

// Returns whether one of these faces of the shape runs on smoothly into another face.
bool HasTangentEdge(const Shapes& faces, const TopoDS_Shape& shape);

}  // namespace mechc::worker

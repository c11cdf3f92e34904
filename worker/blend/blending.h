#pragma once

#include <array>

#include <TopoDS_Vertex.hxx>

#include "worker/query/edges.h"

// Says what a fillet or a chamfer is to be, for the methods that make it and the checks of them.
namespace mechc::worker {

struct Blending {
  bool is_chamfer;
  // A chamfer reaches the first size on each crease's `one` face, and the second on its `other`.
  // For a fillet both are the radius.
  std::array<double, 2> sizes;
  std::vector<Crease> creases;

  double size() const { return std::max(sizes[0], sizes[1]); }
  Shapes edges() const;

  // Returns the blending of only those creases that belong to the shape.
  Blending Within(const TopoDS_Shape& shape) const;

  // Returns the blending of all creases but those on these edges.
  Blending Without(const Shapes& others) const;

  // Returns the same blending of a later shape, which has its edges between other faces. Throws
  // Unsound if one of them is gone.
  Blending CarriedTo(const TopoDS_Shape& later) const;
};

// One end of a crease, as seen from its vertex.
struct CreaseEnd {
  size_t crease;                  // This is its place in the list of creases.
  bool is_last;                   // This is true if the crease runs toward the vertex.
  gp_Dir way;                     // This leads from the vertex along the crease.
  std::array<gp_Dir, 2> normals;  // These point out of the crease's `one` and `other` faces.
};

struct Junction {
  TopoDS_Vertex vertex;
  std::vector<CreaseEnd> ends;
};

// Returns each vertex of the creases, with the ends that lie there.
std::vector<Junction> JunctionsOf(const std::vector<Crease>& creases);

// Returns whether one crease runs on into the other, with both its faces, within this angle.
bool RunsOn(const CreaseEnd& one, const CreaseEnd& other, double radians);

// Adds the shape's creases into which those of the blending run on smoothly.
Blending WithTangentEdges(Blending blending, const TopoDS_Shape& shape);

}  // namespace mechc::worker

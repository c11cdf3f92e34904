#pragma once

#include <TopoDS_Shape.hxx>

// Meshes solids whose faces are all analytic, in a time that grows little faster than the mesh.
// Each face is one constrained Delaunay triangulation of the points on its edges, in its own
// parameters.
namespace mechc::worker {

// These say how far a chord may stray from its arc, and how much of a turn it may span.
struct ChordLimits {
  double error_mm;
  double radians;
};

// Stores the triangles on the faces and the points on the edges, as the kernel's mesher does.
// Throws Unsound if the chords of a face cross.
void MeshAnalyticFaces(const TopoDS_Shape& solids, ChordLimits limits);

}  // namespace mechc::worker

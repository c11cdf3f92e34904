#pragma once

#include "worker/naming/face_graph.h"
#include "worker/query/body.h"

// Names each edge after the two faces that it lies between.
namespace mechc::worker {

// An unbroken edge between two faces. A seam may have cut it into several of the kernel's edges.
struct NamedEdge {
  std::array<size_t, 2> faces;  // These are places in the shape's list of faces, the lower first.
  Shapes parts;
  // A report gives the first of these. The others are ids that it had or will have, when its faces
  // are not merged with others, or when it is not the only edge between them.
  std::vector<std::string> ids{};
};

// `solids` are the body's own, in any order. The edges are in the order of their faces.
std::vector<NamedEdge> NamedEdgesOf(const TopoDS_Shape& solids, const Body& body);

// Returns the same edges sooner, by leaving out ids after the first.
std::vector<NamedEdge> ReportedEdgesOf(const FaceGraph& graph, const Body& body);

}  // namespace mechc::worker

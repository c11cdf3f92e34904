#pragma once

#include "worker/kernel/shapes.h"

namespace mechc::worker {

// Faces or edges that differ by fewer radians are tangent. The kernel's own blends come near it.
inline constexpr double kTangentAngle = 0.01;

// An edge where two faces meet at an angle.
struct Crease {
  TopoDS_Edge edge;
  size_t place;  // Among all the shape's edges.
  TopoDS_Face one;
  TopoDS_Face other;
  bool is_convex;
};

// Those that the selector picks. Throws Refusal, naming `path`, if there are none or if it is
// ambiguous.
std::vector<Crease> Select(const TopoDS_Shape& shape, const part::Selector& selector,
                           const std::string& path);

bool HasConcaveEdge(const TopoDS_Shape& shape);

// Whether one of these faces of the shape runs on smoothly into another face.
bool HasTangentEdge(const Shapes& faces, const TopoDS_Shape& shape);

}  // namespace mechc::worker

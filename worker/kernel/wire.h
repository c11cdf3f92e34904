#pragma once

#include <optional>
#include <vector>

#include <TopoDS_Face.hxx>
#include <TopoDS_Wire.hxx>

#include "core/geometry/point.h"

// These functions make the kernel's wires and faces from outlines on the plane z = 0.
namespace mechc::worker {

// A bend is the start of an edge that runs to the next bend, with that edge's bulge as in DXF.
struct Bend {
  Point at;
  double bulge;
};

// If `zero` is given, the angles of all the arcs are measured from that direction.
TopoDS_Wire MakeWire(const std::vector<Bend>& bends, std::optional<Point> zero = {});

// Material lies to the left of each wire.
TopoDS_Face MakeFace(const std::vector<TopoDS_Wire>& wires);

}  // namespace mechc::worker

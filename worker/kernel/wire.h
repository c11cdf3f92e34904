#pragma once

#include <optional>
#include <vector>

#include <TopoDS_Face.hxx>
#include <TopoDS_Wire.hxx>

#include "core/geometry/point.h"

// Outlines on the plane z = 0.
namespace mechc::worker {

// The start of an edge that runs to the next one, and its bulge as in DXF.
struct Bend {
  Point at;
  double bulge;
};

// With `zero`, the angles of all its arcs count from that direction.
TopoDS_Wire MakeWire(const std::vector<Bend>& bends, std::optional<Point> zero = {});

// Material lies to the left of each wire.
TopoDS_Face MakeFace(const std::vector<TopoDS_Wire>& wires);

}  // namespace mechc::worker

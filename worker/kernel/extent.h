#pragma once

#include <string>

#include <Bnd_Box.hxx>
#include <TopoDS_Shape.hxx>

// Bounding boxes.
namespace mechc::worker {

// Quick, and never too small.
Bnd_Box LooseBounds(const TopoDS_Shape& shape);

// Each of its sides touches the shape. The kernel's own is slow on freeform faces, and too large on
// some spherical ones.
Bnd_Box TightBounds(const TopoDS_Shape& shape);

// Whether they share some volume, and do not merely touch.
bool Overlap(const Bnd_Box& a, const Bnd_Box& b);

// Such as "from [0, 0, 0] to [1, 2.5, 3]".
std::string InWords(const Bnd_Box& box);

}  // namespace mechc::worker

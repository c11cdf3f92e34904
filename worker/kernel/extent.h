#pragma once

#include <string>

#include <Bnd_Box.hxx>
#include <TopoDS_Shape.hxx>
#include <gp_Ax1.hxx>

// These functions find the bounding boxes of shapes, either quickly or tightly.
namespace mechc::worker {

// Returns a box quickly. It may be too large, but is never too small.
Bnd_Box LooseBounds(const TopoDS_Shape& shape);

// Returns a box whose every side touches the shape. The kernel's own tight box is slow on freeform
// faces, and too large on some spherical ones.
Bnd_Box TightBounds(const TopoDS_Shape& shape);

// Returns whether the boxes share some volume, and do not merely touch.
bool Overlap(const Bnd_Box& a, const Bnd_Box& b);

// Returns how far along the line the box begins and ends.
std::pair<double, double> Span(const Bnd_Box& box, const gp_Ax1& line);

// Returns how far along the line the shape itself begins and ends.
std::pair<double, double> Span(const TopoDS_Shape& shape, const gp_Ax1& line);

// Returns text such as "from [0, 0, 0] to [1, 2.5, 3]".
std::string InWords(const Bnd_Box& box);

}  // namespace mechc::worker

// Turns the kernel's wires, whose edges are in any order, into STEP's loops.
#pragma once

#include <vector>

#include <TopoDS_Edge.hxx>
#include <TopoDS_Face.hxx>

namespace mechc::worker {

using EdgeLoop = std::vector<TopoDS_Edge>;

// Returns the face's wires, each with its edges end to end and the face on their left, seen from
// the side of its surface's normal. STEP has no edge at a pole or inside a face, so those are left
// out. Throws Unsound if a wire is not closed.
std::vector<EdgeLoop> LoopsOf(const TopoDS_Face& face);

// Returns whether the loop only runs along a seam and back, as that of a whole sphere does.
bool EnclosesNothing(const EdgeLoop& loop);

}  // namespace mechc::worker

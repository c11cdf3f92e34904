#pragma once

#include <TopoDS_Wire.hxx>

#include "worker/kernel/shapes.h"

// Pairs off the sides of a loft's sections by their lengths. The kernel pairs them by rays from
// each section's centre, which fails where an outline is not all in sight from there.
namespace mechc::worker {

// Returns the closed, flat outlines with equally many sides. They run the same way round, and each
// starts where it twists least from the one before.
std::vector<TopoDS_Wire> PairedByLength(const std::vector<TopoDS_Wire>& sections);

}  // namespace mechc::worker

#pragma once

#include <TopoDS_Wire.hxx>

#include "worker/kernel/shapes.h"

// Builds the solid through closed, flat outlines.
namespace mechc::worker {

// The outlines are turned and split for the least twist.
TopoDS_Shape Lofted(const std::vector<TopoDS_Wire>& sections, bool is_ruled);

}  // namespace mechc::worker

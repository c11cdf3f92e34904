#pragma once

#include <string>

#include <TopoDS_Shape.hxx>

namespace mechc::worker {

// A part as STEP. Throws Unsound.
std::string WritePartStep(const TopoDS_Shape& solids, const std::string& name);

}  // namespace mechc::worker

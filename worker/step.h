#pragma once

#include <string>

#include <TopoDS_Shape.hxx>

namespace mechc::worker {

// The solid, or solids, as STEP AP214 in mm. Nothing in it depends on the time, or on earlier jobs.
std::string WriteStep(const TopoDS_Shape& solid, const std::string& name);

}  // namespace mechc::worker

#pragma once

#include <string>

#include <TopoDS_Shape.hxx>

namespace mechc::worker {

// The solid, or solids, as STEP AP214 in mm. Nothing in it depends on the time, or on earlier jobs.
// Pcurves, which are the edges in each face's own parameters, double the file. Without them a
// reader works them out, and may get a freeform one wrong.
std::string WriteStep(const TopoDS_Shape& solid, const std::string& name, bool has_pcurves = false);

}  // namespace mechc::worker

#pragma once

#include <string>
#include <vector>

#include <TopoDS_Shape.hxx>

// Writes solids as STEP AP214, in mm. Nothing in the file depends on the time or on earlier jobs.
namespace mechc::worker {

struct StepNames {
  std::string root;
  // If there are any, the shape is a compound of as many compounds, and the root is an assembly.
  std::vector<std::string> components{};
};

// Pcurves are the edges in each face's own parameters. They double the file's size, but without
// them a reader works them out, and may get a freeform one wrong.
std::string WriteStep(const TopoDS_Shape& shape, const StepNames& names, bool has_pcurves = false);

}  // namespace mechc::worker

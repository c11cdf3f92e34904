#pragma once

#include <string>
#include <vector>

#include <TopoDS_Shape.hxx>

// Writes solids as STEP AP214, in mm. Nothing in the file depends on the time or on earlier jobs,
// and the solids are not changed.
namespace mechc::worker {

struct StepNames {
  std::string root;
  // If there are any, the solids are a compound of as many compounds, and the root is an assembly.
  std::vector<std::string> components{};
};

struct StepStyle {
  // Pcurves are the edges in each face's own parameters. They double the file's size, but without
  // them a reader works them out, and may get a freeform one wrong. Only the faces that need them
  // get them.
  bool has_pcurves = false;
  // These faces are split into quarters, since on a face that goes more than half way round a
  // reader may take the wrong side of a loop.
  enum Quartered { kNone, kSpheres, kRoundFaces } quartered = kNone;
  // If true, offset surfaces are written as splines, since readers may take the wrong side of one.
  bool fits_offsets = false;
};

// Throws Unsound if STEP cannot hold the solids.
std::string WriteStep(const TopoDS_Shape& solids, const StepNames& names, StepStyle style = {});

}  // namespace mechc::worker

#pragma once

#include <BOPAlgo_Operation.hxx>
#include <TopTools_DataMapOfShapeReal.hxx>

#include "worker/query/body.h"

// Puts one boolean to the kernel, in one way after another until its result passes the checks.
namespace mechc::worker {

class Cells;

struct Remainder {
  Body body;
  std::optional<size_t> idle{};  // This is the place of the first tool that removes nothing.
  // This is null unless the tools have several solids, and the kernel's first try was sound.
  std::shared_ptr<const Cells> cells{};
  // If the tools were drilled with no boolean, this has the volume that each of their solids took.
  std::shared_ptr<const TopTools_DataMapOfShapeReal> removed{};
};

// Throws Unsound.
Remainder Combined(BOPAlgo_Operation operation, const Body& object, const std::vector<Body>& tools,
                   bool seeks_idle = false);

// Returns the solids that lie in both, without checking them.
TopoDS_Shape Common(const Shapes& some, const Shapes& others);

}  // namespace mechc::worker

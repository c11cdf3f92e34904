#pragma once

#include <BOPAlgo_Operation.hxx>

#include "worker/query/body.h"

// Puts one boolean to the kernel, in one way after another until its result passes the checks.
namespace mechc::worker {

class Cells;

struct Remainder {
  Body body;
  std::optional<size_t> idle{};  // This is the place of the first tool that removes nothing.
  // This is null unless the tools have several solids, and the kernel's first try was sound.
  std::shared_ptr<const Cells> cells{};
};

// Throws Unsound.
Remainder Combined(BOPAlgo_Operation operation, const Body& object, const std::vector<Body>& tools,
                   bool seeks_idle = false);

// Returns the solids that lie in both, without checking them.
TopoDS_Shape Common(const Shapes& some, const Shapes& others);

}  // namespace mechc::worker

#pragma once

#include <BOPAlgo_Operation.hxx>

#include "worker/kernel/shapes.h"

// This checks a boolean by casting lines through its inputs and its result. The kernel can miss an
// intersection, or drop a piece, and still give a valid solid with no warning.
namespace mechc::worker {

// Returns whether `result` is what the operation should make of the object and the tools, along a
// few dozen lines and some more for each face of a tool. The thoroughness multiplies both counts.
bool AgreesAlongLines(BOPAlgo_Operation operation, const TopoDS_Shape& object, const Shapes& tools,
                      const TopoDS_Shape& result, int thoroughness = 1);

}  // namespace mechc::worker

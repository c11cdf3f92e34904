#pragma once

#include <optional>
#include <string>

#include <BRepFilletAPI_LocalOperation.hxx>

#include "worker/kernel/shapes.h"

// This checks that the kernel will blend the edges that were selected. It treats faces that meet at
// under 0.1 rad as tangent, so it skips the edge between them and runs a blend on past them.
namespace mechc::worker {

// Returns a sentence that says where the maker's contours differ from the selection, if they do.
std::optional<std::string> ContourFault(const BRepFilletAPI_LocalOperation& maker,
                                        const Shapes& selected);

}  // namespace mechc::worker

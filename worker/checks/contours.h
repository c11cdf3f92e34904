#pragma once

#include <optional>
#include <string>

#include <BRepFilletAPI_LocalOperation.hxx>

#include "worker/kernel/shapes.h"

namespace mechc::worker {

// The kernel takes faces that meet at under 0.1 rad for tangent. It leaves out the edge between
// them, and runs a blend on past them. Returns a sentence that says where the maker's contours
// differ from the selected edges for that reason, or nothing if they do not differ.
std::optional<std::string> ContourFault(const BRepFilletAPI_LocalOperation& maker,
                                        const Shapes& selected);

}  // namespace mechc::worker

#pragma once

#include <string>

#include "core/section/shape.h"

namespace mechc {

// The shape as one filled path with true arcs, on a page that is exactly its envelope, in mm. It
// looks as it does with y up, so the file's y is the section's negated.
std::string WriteSvg(const Shape& shape);

}  // namespace mechc

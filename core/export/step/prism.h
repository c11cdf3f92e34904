// Writes a member as STEP, straight from its loops. Each edge gives one plane or one cylinder.
#pragma once

#include <string>
#include <string_view>

#include "core/section/shape.h"

namespace mechc {

// Returns a file with one named solid, which is a shape of one body extruded from z = 0 to
// z = `length`. Edges under kShortestCadEdgeMm are left out. Throws TooIntricate if a loop then
// touches itself or still has a sliver, or if the loops no longer enclose this area.
std::string WriteStep(const Shape& shape, double area, double length, std::string_view name);

}  // namespace mechc

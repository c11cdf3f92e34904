#pragma once

#include <string>

#include "core/section/shape.h"

// The DXF file of a section. Its arcs are exact.
namespace mechc {

// Returns DXF R2000 in mm. Each loop is a closed polyline on the layer OUTER, BORE or CHANNEL.
std::string WriteDxf(const Shape& shape);

}  // namespace mechc

#pragma once

#include <string>

#include "core/section/composite.h"
#include "core/section/shape.h"

// The DXF file of a section. Its arcs are exact.
namespace mechc {

// Returns DXF R2000 in mm. Each loop is a closed polyline on the layer OUTER, BORE or CHANNEL.
// A composite has its regions instead, each on a layer such as MATERIAL_1_STEEL.
std::string WriteDxf(const Shape& shape, const std::vector<Region>& regions = {});

}  // namespace mechc

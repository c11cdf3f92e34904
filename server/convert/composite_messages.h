// Converts the materials and the figures of a composite between protobuf and the core's types.
#pragma once

#include "core/section/section.h"
#include "mechc/v1/geometry_service.pb.h"

namespace mechc::server {

// Adds the shape's materials, and the names that its figures give, to its drawing.
void AddMaterials(const v1::CustomShape& message, custom::Drawing& drawing);

// Leaves `analysis` as it is.
void ToProto(const std::vector<Region>& regions, v1::Composite& message);

}  // namespace mechc::server

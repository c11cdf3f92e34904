// Converts a drawing, and what was read from it, between protobuf messages and the core's types.
#pragma once

#include "core/drawing/reader.h"
#include "mechc/v1/section.pb.h"

namespace mechc::server {

// The result points into the message, so the message must outlive it.
drawing::Request FromProto(const v1::Drawing& message);

void ToProto(const drawing::Account& account, v1::DrawingReport& message);
void ToProto(const custom::Drawing& shape, v1::CustomShape& message);  // It has only polygons.

}  // namespace mechc::server

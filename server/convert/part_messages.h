#pragma once

#include "cad/v1/job.pb.h"
#include "core/export/mesh.h"
#include "core/intent/expectation.h"
#include "core/intent/intent.h"
#include "core/rejection/rejection.h"
#include "mechc/v1/intent.pb.h"

// Converts the messages about a part between their protobuf and core forms.
namespace mechc::server {

part::Intent FromProto(const v1::Intent& message);
part::Value FromProto(const google::protobuf::Value& json);
part::Measured MeasuresIn(const v1::PartReport& report);

Mesh MeshIn(const cad::v1::Answer& answer);

void ToProto(const Violation& warning, v1::Warning& message);

}  // namespace mechc::server

// The GetIntentSchema RPC, which returns the JSON Schema of an Intent.
#pragma once

#include "mechc/v1/geometry_service.pb.h"
#include "server/rpc.h"

namespace mechc::server {

grpc::Status HandleGetIntentSchema(const v1::GetIntentSchemaRequest& request,
                                   v1::GetIntentSchemaResponse& response, const CallContext& call);

}  // namespace mechc::server

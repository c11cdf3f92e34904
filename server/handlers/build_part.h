#pragma once

#include "mechc/v1/geometry_service.pb.h"
#include "server/rpc.h"

namespace mechc::server {

// The Intent is lowered on a job thread, so that only a sound history waits for a worker.
grpc::Status HandleBuildPart(const v1::BuildPartRequest& request, v1::BuildPartResponse& response,
                             const CallContext& call);

}  // namespace mechc::server

// The BatchBuildSections RPC, which builds many sections. A section that is rejected gets its
// rejection as its result, and does not fail the call.
#pragma once

#include "mechc/v1/geometry_service.pb.h"
#include "server/rpc.h"

namespace mechc::server {

grpc::Status HandleBatchBuildSections(const v1::BatchBuildSectionsRequest& request,
                                      v1::BatchBuildSectionsResponse& response,
                                      const CallContext& call);

}  // namespace mechc::server

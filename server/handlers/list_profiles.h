// The ListProfiles RPC, which returns the catalogue.
#pragma once

#include "mechc/v1/geometry_service.pb.h"
#include "server/rpc.h"

namespace mechc::server {

grpc::Status HandleListProfiles(const v1::ListProfilesRequest& request,
                                v1::ListProfilesResponse& response, const CallContext& call);

}  // namespace mechc::server

// The BuildSection RPC, which builds and measures one cross-section.
#pragma once

#include "mechc/v1/geometry_service.pb.h"
#include "server/rpc.h"

namespace mechc::server {

grpc::Status HandleBuildSection(const v1::BuildSectionRequest& request,
                                v1::BuildSectionResponse& response, const CallContext& call);

// Whether the handler takes only microseconds.
bool IsQuickSection(const v1::BuildSectionRequest& request);

}  // namespace mechc::server

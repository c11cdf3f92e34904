// The BuildMember RPC, which extrudes a section into a member and weighs it.
#pragma once

#include "mechc/v1/geometry_service.pb.h"
#include "server/rpc.h"

namespace mechc::server {

grpc::Status HandleBuildMember(const v1::BuildMemberRequest& request,
                               v1::BuildMemberResponse& response, const CallContext& call);

// Whether the handler takes only microseconds, apart from what it leaves to a worker.
bool IsQuickMember(const v1::BuildMemberRequest& request);

}  // namespace mechc::server

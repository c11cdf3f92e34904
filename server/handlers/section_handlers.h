#pragma once

#include "mechc/v1/geometry_service.pb.h"
#include "server/rpc.h"

namespace mechc::server {

grpc::Status HandleBuildSection(const v1::BuildSectionRequest& request,
                                v1::BuildSectionResponse& response, const CallContext& call);
Lane SectionLane(const v1::BuildSectionRequest& request);

grpc::Status HandleBuildMember(const v1::BuildMemberRequest& request,
                               v1::BuildMemberResponse& response, const CallContext& call);
Lane MemberLane(const v1::BuildMemberRequest& request);

grpc::Status HandleBatch(const v1::BatchBuildSectionsRequest& request,
                         v1::BatchBuildSectionsResponse& response, const CallContext& call);

}  // namespace mechc::server

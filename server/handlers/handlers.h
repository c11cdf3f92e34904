// The table of GeometryService's methods. Each method's handler has its own file in this folder.
#pragma once

#include <string>
#include <string_view>

#include "mechc/v1/geometry_service.pb.h"
#include "server/rpc.h"

namespace mechc::server {

const Api& GeometryApi();

// A handler is a function that fills in the response, and returns the call's status.
template <typename Request, typename Response>
using Handler = grpc::Status(const Request&, Response&, const CallContext&);

Handler<v1::ListProfilesRequest, v1::ListProfilesResponse> HandleListProfiles;
Handler<v1::BuildSectionRequest, v1::BuildSectionResponse> HandleBuildSection;
Handler<v1::BuildMemberRequest, v1::BuildMemberResponse> HandleBuildMember;
Handler<v1::BatchBuildSectionsRequest, v1::BatchBuildSectionsResponse> HandleBatchBuildSections;
Handler<v1::BuildFrameRequest, v1::BuildFrameResponse> HandleBuildFrame;
Handler<v1::GetIntentSchemaRequest, v1::GetIntentSchemaResponse> HandleGetIntentSchema;

std::string AnswerStreamedSection(std::string_view request_bytes, const CallContext& call);

// These say whether the handler takes only microseconds, apart from what it leaves to a worker.
bool IsQuickSection(const v1::BuildSectionRequest& request);
bool IsQuickMember(const v1::BuildMemberRequest& request);

}  // namespace mechc::server

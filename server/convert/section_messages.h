// Converts sections and members between their protobuf messages and the core's types.
#pragma once

#include "core/section/member.h"
#include "mechc/v1/geometry_service.pb.h"

namespace mechc::server {

// The results point into the message, so the message must outlive them.
SectionRequest FromProto(const v1::Section& message);
MemberOptions FromProto(const v1::BuildMemberRequest& message);
MemberOptions FromProto(const v1::FrameSection& message);
MemberOptions FromProto(const v1::MemberOptions& message);

void ToProto(const Member& member, v1::Member& message);

}  // namespace mechc::server

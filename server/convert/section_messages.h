// Converts sections and members between their protobuf messages and the core's types.
#pragma once

#include "core/section/member.h"
#include "mechc/v1/geometry_service.pb.h"

namespace mechc::server {

// The results point into the message, so the message must outlive them.
SectionRequest FromProto(const v1::Section& message);
MemberOptions FromProto(const v1::BuildMemberRequest& message);
MemberOptions FromProto(const v1::MemberOptions& message);

void ToProto(const Specification& resolved, v1::Section& message);  // Leaves `custom` unset.
void ToProto(const Report& report, v1::SectionReport& message);
void ToProto(const Shape& shape, v1::Outline& message);
void ToProto(const Member& member, v1::Member& message);

// Adds the name of each parameter that the caller left out and that took a default.
void AddDefaulted(const Specification& resolved,
                  google::protobuf::RepeatedPtrField<std::string>& names);

}  // namespace mechc::server

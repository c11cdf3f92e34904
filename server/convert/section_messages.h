#pragma once

#include "core/analysis/analysis.h"
#include "core/section/member.h"
#include "mechc/v1/geometry_service.pb.h"

// Sections and members, between their protobuf and core forms.
namespace mechc::server {

// The results point into the message.
SectionRequest FromProto(const v1::Section& message);
MemberOptions FromProto(const v1::BuildMemberRequest& message);
MemberOptions FromProto(const v1::MemberOptions& message);

void ToProto(const Report& report, v1::SectionReport& message);
void ToProto(const Shape& shape, v1::Outline& message);
void ToProto(const Analysis& analysis, v1::Analysis& message);
void ToProto(const Member& member, v1::Member& message);

void AddDefaulted(const Specification& resolved,
                  google::protobuf::RepeatedPtrField<std::string>& names);

}  // namespace mechc::server

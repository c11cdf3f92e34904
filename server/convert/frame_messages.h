// Converts frames and their pieces between their protobuf messages and the core's types.
#pragma once

#include "core/frame/response.h"
#include "core/pieces/kit.h"
#include "mechc/v1/geometry_service.pb.h"
#include "server/rpc.h"

namespace mechc::server {

// The result refers to the message and the call, which must outlive it.
frame::Request FromProto(const v1::Frame& message, const CallContext& call);

void ToProto(const frame::Model& model, const frame::Response& response,
             v1::FrameAnalysis& message);
void ToProto(const frame::Model& model, const pieces::Kit& kit, v1::BuildFrameResponse& message);
void ToProto(const pieces::Piece& piece, v1::Piece& message);

// Returns where the reply lists one of a kit's pieces, such as "pieces[3]" or "cut_list[0]".
std::string PathInReply(const std::vector<pieces::Piece>& all, size_t piece);

}  // namespace mechc::server

// Encodes the messages of StreamMember, StreamPart and StreamFrame, which are alike on the wire.
#pragma once

#include <vector>

#include <grpcpp/support/byte_buffer.h>

#include "mechc/v1/progress.pb.h"

namespace mechc::server {

// This is well within the 4 MiB that a gRPC client accepts by default.
inline constexpr size_t kChunkBytes = 1 << 20;

grpc::ByteBuffer ProgressEvent(const v1::Progress& progress);

// Cuts an encoded reply into one or more messages, which share its bytes and do not copy them.
std::vector<grpc::ByteBuffer> ChunkEvents(const grpc::ByteBuffer& reply);

}  // namespace mechc::server

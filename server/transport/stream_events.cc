#include "server/transport/stream_events.h"

#include <algorithm>
#include <array>

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/wire_format_lite.h>

#include "mechc/v1/geometry_service.pb.h"

namespace mechc::server {
namespace {

constexpr int kProgressField = v1::StreamPartResponse::kProgressFieldNumber;
constexpr int kChunkField = v1::StreamPartResponse::kChunkFieldNumber;
static_assert(kProgressField == v1::StreamMemberResponse::kProgressFieldNumber);
static_assert(kChunkField == v1::StreamMemberResponse::kChunkFieldNumber);
static_assert(kProgressField == v1::StreamFrameResponse::kProgressFieldNumber);
static_assert(kChunkField == v1::StreamFrameResponse::kChunkFieldNumber);

// Returns a message that has one field, with these bytes.
grpc::ByteBuffer EventOf(int field, const grpc::Slice& bytes) {
  using google::protobuf::internal::WireFormatLite;
  std::array<uint8_t, 16> head{};
  uint8_t* end = WireFormatLite::WriteTagToArray(field, WireFormatLite::WIRETYPE_LENGTH_DELIMITED,
                                                 head.data());
  end = google::protobuf::io::CodedOutputStream::WriteVarint64ToArray(bytes.size(), end);
  const std::array slices{grpc::Slice(head.data(), static_cast<size_t>(end - head.data())), bytes};
  return {slices.data(), slices.size()};
}

}  // namespace

grpc::ByteBuffer ProgressEvent(const v1::Progress& progress) {
  return EventOf(kProgressField, grpc::Slice(progress.SerializeAsString()));
}

std::vector<grpc::ByteBuffer> ChunkEvents(const grpc::ByteBuffer& reply) {
  std::vector<grpc::Slice> slices;
  std::ignore = reply.Dump(&slices);  // It fails only for a buffer that holds nothing.
  std::vector<grpc::ByteBuffer> events;
  for (const grpc::Slice& slice : slices) {
    for (size_t start = 0; start < slice.size(); start += kChunkBytes) {
      const size_t end = std::min(start + kChunkBytes, slice.size());
      events.push_back(EventOf(kChunkField, slice.sub(start, end)));
    }
  }
  if (events.empty()) events.push_back(EventOf(kChunkField, {}));
  return events;
}

}  // namespace mechc::server

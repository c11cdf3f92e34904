#include "server/transport/call_messages.h"

#include <algorithm>
#include <utility>

#include <grpcpp/impl/codegen/proto_utils.h>

#include "server/convert/encoding.h"

namespace mechc::server {
namespace {

// The first block is large enough for the request of one section.
google::protobuf::ArenaOptions ArenaForOneSection() {
  google::protobuf::ArenaOptions options;
  options.start_block_size = 1 << 10;
  options.max_block_size = 64 << 10;
  return options;
}

// `size` is that of both parts, and must come from the message's last ByteSizeLong.
grpc::ByteBuffer Serialized(const std::string& head, const Rpc::Message& message, size_t size) {
  grpc_slice bytes = grpc_slice_malloc(size);
  const std::span all(reinterpret_cast<char*>(GRPC_SLICE_START_PTR(bytes)), size);
  std::ranges::copy(head, all.begin());
  EncodeWithSortedMaps(message, all.subspan(head.size()));
  const grpc::Slice slice(bytes, grpc::Slice::STEAL_REF);
  return {&slice, 1};
}

}  // namespace

CallMessages::CallMessages(const Rpc& rpc, grpc::ByteBuffer& request_bytes,
                           Continuation& continuation, std::string& encoded_fields)
    : rpc_(rpc),
      request_bytes_(request_bytes),
      continuation_(continuation),
      encoded_fields_(encoded_fields),
      arena_(ArenaForOneSection()) {}

// A malformed request is quick, since it only has to be rejected.
bool CallMessages::IsQuick() { return !Parse() || rpc_.is_quick(*request_); }

grpc::Status CallMessages::Handle(const CallContext& call) {
  call.ThrowIfExpired();
  if (!Parse()) return call.Reject(Malformed(rpc_.request_type.GetTypeName()));

  if (response_ == nullptr) response_ = rpc_.response_type.New(&arena_);
  Rpc::Message& response = *response_;
  Continuation resumed = std::exchange(continuation_, {});
  try {
    grpc::Status status =
        resumed.work ? resumed.work(call) : rpc_.handle(*request_, response, call);
    if (!status.ok() || continuation_.work) return status;
  } catch (const Preempted&) {
    if (!resumed.work) {
      response.Clear();
      encoded_fields_.clear();
    }
    continuation_ = std::move(resumed);
    throw;
  }

  const size_t size = encoded_fields_.size() + response.ByteSizeLong();
  if (size > call.max_reply_bytes) throw ReplyTooLarge(size, {});
  grpc::ByteBuffer reply = Serialized(encoded_fields_, response, size);
  reply_bytes_.Swap(&reply);
  return grpc::Status::OK;
}

grpc::ByteBuffer CallMessages::TakeReply() {
  grpc::ByteBuffer reply;
  reply.Swap(&reply_bytes_);
  return reply;
}

void CallMessages::FreeAllButReply() {
  continuation_ = {};
  std::string().swap(encoded_fields_);
  request_bytes_.Clear();
  arena_.Reset();
}

bool CallMessages::Parse() {
  if (request_ == nullptr) {
    request_ = rpc_.request_type.New(&arena_);
    is_well_formed_ =
        grpc::SerializationTraits<Rpc::Message>::Deserialize(&request_bytes_, request_).ok();
  }
  return is_well_formed_;
}

}  // namespace mechc::server

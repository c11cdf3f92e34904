#include "server/transport/exchange.h"

#include <utility>

#include <grpcpp/impl/codegen/proto_utils.h>

namespace mechc::server {
namespace {

using Codec = grpc::SerializationTraits<Rpc::Message>;

google::protobuf::ArenaOptions ArenaForOneSection() {
  google::protobuf::ArenaOptions options;
  options.start_block_size = 8 << 10;
  options.max_block_size = 64 << 10;
  return options;
}

}  // namespace

Exchange::Exchange(const Rpc& rpc, grpc::ByteBuffer& request_bytes)
    : rpc_(rpc), request_bytes_(request_bytes), arena_(ArenaForOneSection()) {}

Lane Exchange::ChooseLane() { return Parse() ? rpc_.lane(*request_) : Lane::kRpcThread; }

grpc::Status Exchange::Handle(const CallContext& call) {
  call.ThrowIfExpired();
  if (!Parse()) return call.Reject(Malformed(rpc_.request_type.GetTypeName()));

  if (response_ == nullptr) response_ = rpc_.response_type.New(&arena_);
  Rpc::Message& response = *response_;
  grpc::Status status =
      sequel_ ? std::exchange(sequel_, {})(call) : rpc_.handle(*request_, response, call);
  if (!status.ok() || sequel_) return status;

  grpc::ByteBuffer reply;
  bool owns_bytes = false;
  if (!Codec::Serialize(response, &reply, &owns_bytes).ok()) return InternalStatus();
  if (const size_t limit = call.max_reply_bytes; reply.Length() > limit) {
    return ReplyTooLargeStatus(reply.Length(), limit, rpc_.remedies(response, limit));
  }
  reply_bytes_.Swap(&reply);
  return grpc::Status::OK;
}

grpc::ByteBuffer Exchange::TakeReply() {
  grpc::ByteBuffer reply;
  reply.Swap(&reply_bytes_);
  return reply;
}

void Exchange::Shrink() {
  sequel_ = nullptr;
  request_bytes_.Clear();
  arena_.Reset();
}

// Only the first use does any work.
bool Exchange::Parse() {
  if (request_ == nullptr) {
    request_ = rpc_.request_type.New(&arena_);
    is_well_formed_ = Codec::Deserialize(&request_bytes_, request_).ok();
  }
  return is_well_formed_;
}

}  // namespace mechc::server

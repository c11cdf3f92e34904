#include "server/transport/call_messages.h"

#include <utility>

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <grpcpp/impl/codegen/proto_utils.h>

namespace mechc::server {
namespace {

// The first block is large enough for the request and the response of one section.
google::protobuf::ArenaOptions ArenaForOneSection() {
  google::protobuf::ArenaOptions options;
  options.start_block_size = 8 << 10;
  options.max_block_size = 64 << 10;
  return options;
}

// gRPC's own serializer writes a map's entries in an order that changes from call to call. `size`
// must come from the message's last ByteSizeLong.
grpc::ByteBuffer SerializeWithSortedMaps(const Rpc::Message& message, size_t size) {
  grpc_slice bytes = grpc_slice_malloc(size);
  {
    google::protobuf::io::ArrayOutputStream array(GRPC_SLICE_START_PTR(bytes),
                                                  static_cast<int>(size));
    google::protobuf::io::CodedOutputStream stream(&array);
    stream.SetSerializationDeterministic(true);
    message.SerializeWithCachedSizes(&stream);
  }
  const grpc::Slice slice(bytes, grpc::Slice::STEAL_REF);
  return {&slice, 1};
}

}  // namespace

CallMessages::CallMessages(const Rpc& rpc, grpc::ByteBuffer& request_bytes)
    : rpc_(rpc), request_bytes_(request_bytes), arena_(ArenaForOneSection()) {}

// A malformed request is quick, since it only has to be rejected.
bool CallMessages::IsQuick() { return !Parse() || rpc_.is_quick(*request_); }

grpc::Status CallMessages::Handle(const CallContext& call) {
  call.ThrowIfExpired();
  if (!Parse()) return call.Reject(Malformed(rpc_.request_type.GetTypeName()));

  if (response_ == nullptr) response_ = rpc_.response_type.New(&arena_);
  Rpc::Message& response = *response_;
  grpc::Status status = continuation_ ? std::exchange(continuation_, {})(call)
                                      : rpc_.handle(*request_, response, call);
  if (!status.ok() || continuation_) return status;

  const size_t size = response.ByteSizeLong();
  if (const size_t limit = call.max_reply_bytes; size > limit) {
    throw ReplyTooLarge(size, rpc_.remedies(response, limit));
  }
  grpc::ByteBuffer reply = SerializeWithSortedMaps(response, size);
  reply_bytes_.Swap(&reply);
  return grpc::Status::OK;
}

grpc::ByteBuffer CallMessages::TakeReply() {
  grpc::ByteBuffer reply;
  reply.Swap(&reply_bytes_);
  return reply;
}

void CallMessages::FreeAllButReply() {
  continuation_ = nullptr;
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

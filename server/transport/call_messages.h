// Holds the messages of one call. It parses the request, runs the handler and serializes the reply.
#pragma once

#include <google/protobuf/arena.h>
#include <grpcpp/support/byte_buffer.h>

#include "server/rpc.h"

namespace mechc::server {

class CallMessages {
 public:
  CallMessages(const Rpc& rpc, grpc::ByteBuffer& request_bytes, Continuation& continuation,
               std::string& encoded_fields);

  const grpc::ByteBuffer& reply_bytes() const { return reply_bytes_; }

  // Parses the request, and returns whether an RPC thread may handle it.
  bool IsQuick();

  // Runs the handler, or the continuation that the handler left. The reply is ready when this
  // returns OK and leaves no continuation. Throws ReplyTooLarge, and what the handler throws.
  grpc::Status Handle(const CallContext& call);

  grpc::ByteBuffer TakeReply();

  void FreeAllButReply();

 private:
  // Parses the request, unless that is done already. Returns whether it is well formed.
  bool Parse();

  const Rpc& rpc_;
  grpc::ByteBuffer& request_bytes_;
  Continuation& continuation_;
  std::string& encoded_fields_;
  grpc::ByteBuffer reply_bytes_;
  google::protobuf::Arena arena_;
  // The arena owns these two. Each is null until it is first needed.
  Rpc::Message* request_ = nullptr;
  Rpc::Message* response_ = nullptr;
  bool is_well_formed_ = false;
};

}  // namespace mechc::server

#pragma once

#include <google/protobuf/arena.h>
#include <grpcpp/support/byte_buffer.h>

#include "server/rpc.h"

namespace mechc::server {

// A call's messages: from the request's bytes, through its handler, to the reply's.
class Exchange {
 public:
  Exchange(const Rpc& rpc, grpc::ByteBuffer& request_bytes);

  const grpc::ByteBuffer& reply_bytes() const { return reply_bytes_; }
  Sequel& sequel() { return sequel_; }
  bool is_parsed() const { return request_ != nullptr; }

  Lane ChooseLane();

  // Runs the handler, or the sequel that it left. There is a reply once all is OK and none is left.
  grpc::Status Handle(const CallContext& call);

  grpc::ByteBuffer TakeReply();

  // Frees all but the reply's bytes.
  void Shrink();

 private:
  bool Parse();

  const Rpc& rpc_;
  grpc::ByteBuffer& request_bytes_;
  grpc::ByteBuffer reply_bytes_;
  google::protobuf::Arena arena_;
  Rpc::Message* request_ = nullptr;   // In the arena, once it has been parsed.
  Rpc::Message* response_ = nullptr;  // There too, once the handler has begun.
  Sequel sequel_;
  bool is_well_formed_ = false;
};

}  // namespace mechc::server

#pragma once

#include <chrono>

#include <google/protobuf/arena.h>
#include <grpcpp/support/async_unary_call.h>

#include "server/rpc.h"
#include "server/runtime.h"

namespace mechc::server {

// An RPC as one thread serves it.
struct Route {
  Route(const Rpc& served, Metrics& all_metrics);

  const Rpc& rpc;
  int index;  // In the service.
  Metrics::Method metrics;
};

// One unary call, from waiting for it to arrive to its reply being sent. Its address comes out of
// the completion queue twice: when it arrives, and when the reply has gone.
class Call {
 public:
  Call(Runtime& runtime, Route& route, grpc::ServerCompletionQueue& queue);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call();

  Route& route() const { return route_; }
  bool has_arrived() const { return has_arrived_; }

  // Answers the call that has arrived: here if that is quick, or else on a job thread.
  void Start();

 private:
  void Answer();
  grpc::Status Handle();
  bool Parse();
  void Finish(const grpc::Status& status);

  Runtime& runtime_;
  Route& route_;
  grpc::ServerContext context_;
  grpc::ServerAsyncResponseWriter<grpc::ByteBuffer> responder_{&context_};
  grpc::ByteBuffer request_bytes_;
  grpc::ByteBuffer reply_bytes_;
  google::protobuf::Arena arena_;
  Rpc::Message* request_ = nullptr;  // In the arena, once it has been parsed.
  std::chrono::steady_clock::time_point arrival_;
  bool has_arrived_ = false;
  bool is_well_formed_ = false;
  bool is_admitted_ = false;
};

}  // namespace mechc::server

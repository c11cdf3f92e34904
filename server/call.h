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

// One unary call, from waiting for it to arrive to its reply being sent.
class Call final : JobPool::Job {
 public:
  // What comes out of the completion queue. If the call arrives, the other two follow, in any
  // order.
  struct Event {
    enum Kind { kArrival, kReplySent, kStreamClosed };

    Call& call;
    Kind kind;
  };

  Call(Runtime& runtime, Route& route, grpc::ServerCompletionQueue& queue);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call();

  Route& route() const { return route_; }

  // Answers the call that has arrived: here if that is quick, or else in a pool.
  void Start();

  // Takes an event after the arrival, and says whether it was the last.
  bool Note(Event::Kind event);

 private:
  using Clock = std::chrono::system_clock;

  void Run(Worker* worker) override;
  void Submit(Lane lane);
  grpc::Status Handle(const CallContext& call);
  grpc::Status WhyExpired() const;
  bool Parse();
  Lane ChooseLane();
  void Finish(const grpc::Status& status);

  Runtime& runtime_;
  Route& route_;
  Event arrival_event_{*this, Event::kArrival};
  Event reply_event_{*this, Event::kReplySent};
  Event close_event_{*this, Event::kStreamClosed};
  int events_to_come_ = 2;
  grpc::ServerContext context_;
  grpc::ServerAsyncResponseWriter<grpc::ByteBuffer> responder_{&context_};
  grpc::ByteBuffer request_bytes_;
  grpc::ByteBuffer reply_bytes_;
  google::protobuf::Arena arena_;
  Rpc::Message* request_ = nullptr;   // In the arena, once it has been parsed.
  Rpc::Message* response_ = nullptr;  // There too, once the handler has begun.
  Sequel sequel_;
  std::chrono::steady_clock::time_point arrival_;
  std::atomic<bool> has_caller_left_ = false;
  bool is_well_formed_ = false;
  bool is_admitted_ = false;
};

}  // namespace mechc::server

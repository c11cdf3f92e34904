#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <string_view>

#include <google/protobuf/message.h>
#include <grpcpp/support/status.h>

#include "core/rejection/rejection.h"
#include "server/metrics.h"
#include "server/status.h"

// What handlers and the threads that run them know of each other.
namespace mechc::server {

// What a handler may ask of its call.
struct CallContext {
  std::chrono::system_clock::time_point deadline;
  const std::atomic<bool>& is_abandoned;  // The server's grace period is over.
  Metrics& metrics;

  // Whether nobody is waiting for the answer any more.
  bool IsExpired() const { return is_abandoned || std::chrono::system_clock::now() > deadline; }

  grpc::Status Reject(const Rejection& rejection) const {
    metrics.Count(rejection);
    return RejectedStatus(rejection);
  }
};

// One method of GeometryService, with its message types erased.
struct Rpc {
  using Message = google::protobuf::Message;

  std::string_view name;
  const Message& request_type;
  const Message& response_type;
  std::function<grpc::Status(const Message&, Message&, const CallContext&)> handle;
  // Whether the request takes only microseconds, and so may run on an RPC thread.
  std::function<bool(const Message&)> is_quick;
  // What to do if the reply is too large.
  std::string_view advice;
};

}  // namespace mechc::server

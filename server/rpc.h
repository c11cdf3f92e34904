#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <google/protobuf/message.h>
#include <grpcpp/support/status.h>

#include "core/geometry/effort.h"
#include "core/rejection/rejection.h"
#include "server/convert/status.h"
#include "server/telemetry/metrics.h"

// What handlers and the threads that run them know of each other.
namespace mechc::server {

class Worker;

// Thrown to stop work that nobody is waiting for any more.
struct Expired : std::exception {
  explicit Expired(std::string doing = "") : activity(std::move(doing)) {}

  std::string activity;  // The step that was stopped, such as "making modifiers[0]", if known.
};

inline constexpr std::string_view kWritingFiles = "writing the files that formats asks for";

// Thrown to end a call with this status.
struct Failed : std::exception {
  explicit Failed(grpc::Status outcome) : status(std::move(outcome)) {}

  grpc::Status status;
};

struct CallContext;
using Sequel = std::function<grpc::Status(const CallContext&)>;

// What a handler may ask of its call.
struct CallContext {
  // The caller's, or the end of the time that the server gives a job.
  std::chrono::system_clock::time_point deadline;
  const std::atomic<bool>& has_caller_left;
  Metrics& metrics;
  Worker* worker;  // Only in Lane::kWorkers.
  Sequel& sequel;
  size_t max_reply_bytes;

  bool IsExpired() const { return has_caller_left || std::chrono::system_clock::now() > deadline; }

  void ThrowIfExpired(std::string_view activity = "") const {
    if (IsExpired()) throw Expired(std::string(activity));
  }

  Checkpoint checkpoint(const char* activity) const {
    return [this, activity] { ThrowIfExpired(activity); };
  }

  grpc::Status Reject(const Rejection& rejection) const {
    metrics.Count(rejection);
    return RejectedStatus(rejection);
  }

  // Has the rest of the handler run in Lane::kWorkers, on the same request and response.
  grpc::Status ContinueWithWorker(Sequel rest) const {
    sequel = std::move(rest);
    return grpc::Status::OK;
  }
};

// Where a request is answered. None ever waits on a later one.
enum class Lane {
  kRpcThread,  // It takes microseconds.
  kJobs,
  kWorkers,  // It needs the CAD kernel.
};

// One method of GeometryService, with its message types erased.
struct Rpc {
  using Message = google::protobuf::Message;

  std::string_view name;
  const Message& request_type;
  const Message& response_type;
  std::function<grpc::Status(const Message&, Message&, const CallContext&)> handle;
  std::function<Lane(const Message&)> lane;
  // The ways to ask for less that would bring this reply within the limit. It may change the reply.
  std::function<std::vector<std::string>(Message&, size_t limit)> remedies;
};

}  // namespace mechc::server

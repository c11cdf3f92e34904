// The interface between the handlers and the transport that runs them.
//
// A quick request is handled on the RPC thread that received it, and any other on a job thread. A
// handler that needs the CAD kernel checks its request first, and then passes the rest of its work
// to CallContext::ContinueWithWorker. A bad request therefore never waits for a worker.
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
#include "mechc/v1/progress.pb.h"
#include "server/convert/status.h"
#include "server/telemetry/metrics.h"

namespace mechc::server {

class Worker;

// Thrown to stop work that nobody is waiting for any more.
struct Expired : std::exception {
  explicit Expired(std::string stopped = "") : activity(std::move(stopped)) {}

  std::string activity;  // The step that was stopped, such as "making modifiers[0]", if known.
};

// The activity that a timeout names while files are being written.
inline constexpr std::string_view kWritingFiles = "writing the files that formats asks for";

// Thrown to end a call with this status.
struct Failed : std::exception {
  explicit Failed(grpc::Status outcome) : status(std::move(outcome)) {}

  grpc::Status status;
};

struct CallContext;
using Continuation = std::function<grpc::Status(const CallContext&)>;

// What a handler may ask of its call.
struct CallContext {
  // The earlier of the caller's deadline and the end of the time that the server gives a job.
  std::chrono::system_clock::time_point deadline;
  const std::atomic<bool>& has_caller_left;
  Metrics& metrics;
  Worker* worker;  // Null unless a continuation is running.
  Continuation& continuation;
  size_t max_reply_bytes;
  // A handler sets these digests of a part's first tasks, to choose the worker that has most of
  // them.
  std::vector<std::string>& prefixes;
  // A streamed call passes this on to its caller. Any thread may call it.
  std::function<void(const v1::Progress&)> tell_progress = [](const v1::Progress& /*ignored*/) {};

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

  // Queues the rest of the handler for a thread that has a worker. The handler must return this
  // status. The request and the response stay alive until `rest` has run.
  grpc::Status ContinueWithWorker(Continuation rest) const {
    continuation = std::move(rest);
    return grpc::Status::OK;
  }
};

// One method of GeometryService, with its message types erased.
struct Rpc {
  using Message = google::protobuf::Message;

  std::string_view name;
  const Message& request_type;
  const Message& response_type;
  std::function<grpc::Status(const Message&, Message&, const CallContext&)> handle;
  // Whether `handle` takes only microseconds for this request, and so may run on an RPC thread.
  std::function<bool(const Message&)> is_quick;
  // Returns ways to ask for less that would bring a reply within the limit. It may edit the reply.
  std::function<std::vector<std::string>(Message&, size_t limit)> remedies;
};

}  // namespace mechc::server

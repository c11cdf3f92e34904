// The interface between the handlers and the transport that runs them.
//
// A quick request is handled on the RPC thread that received it, and any other on a job thread. A
// handler that needs the CAD kernel checks its request first, and then passes the rest of its work
// to CallContext::ContinueWithWorker. A bad request therefore never waits for a worker.
// A handler that can pause passes the rest to CallContext::ContinueLater after each slice of time.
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
#include "server/options.h"
#include "server/telemetry/metrics.h"
#include "server/workers/turn.h"

namespace mechc::server {

class Worker;

// Thrown to stop work that nobody is waiting for any more.
struct Expired : std::exception {
  explicit Expired(std::string stopped = "") : activity(std::move(stopped)) {}

  std::string activity;  // The step that was stopped, such as "making modifiers[0]", if known.
};

// Thrown to stop a job that has outlasted its trial in a JobPool. The handler is run again later,
// with an empty response. If a continuation was stopped, only that is run again.
struct Preempted : std::exception {};

// The activity that a timeout names while files are being written.
inline constexpr std::string_view kWritingFiles = "writing the files that formats asks for";

// Thrown to end a call with this status.
struct Failed : std::exception {
  explicit Failed(grpc::Status outcome) : status(std::move(outcome)) {}

  grpc::Status status;
};

struct CallContext;

// The rest of a handler's work, which waits for a thread of its own.
struct Continuation {
  using Work = std::function<grpc::Status(const CallContext&)>;

  Work work{};  // It is empty if there is nothing more to do.
  bool needs_worker = false;
  Seconds time_left{};  // It is zero if it is not known.
};

// What a handler may ask of its call.
struct CallContext {
  // The earlier of the caller's deadline and the end of the time that the server gives a job.
  std::chrono::system_clock::time_point deadline;
  std::chrono::system_clock::time_point callers_deadline;
  Seconds job_timeout;
  const std::atomic<bool>& has_caller_left;
  Metrics& metrics;
  Worker* worker;    // Null unless the continuation that is running needs one.
  const Turn* turn;  // Null on an RPC thread.
  Continuation& continuation;
  // A handler may put fields of the response here, encoded already, and leave them unset there.
  std::string& encoded_fields;
  size_t max_reply_bytes;
  // A handler sets these digests of a part's first tasks, to choose the worker that has most of
  // them.
  std::vector<std::string>& prefixes;
  // A streamed call passes this on to its caller. Any thread may call it.
  std::function<void(const v1::Progress&)> tell_progress = [](const v1::Progress& /*ignored*/) {};

  bool IsExpired() const { return has_caller_left || std::chrono::system_clock::now() > deadline; }

  // Also throws Preempted. A continuation with a worker is preempted only inside Worker::Run, so
  // that it may fill in the response afterwards.
  void ThrowIfExpired(std::string_view activity = "") const {
    if (IsExpired()) throw Expired(std::string(activity));
    if (worker == nullptr && turn != nullptr && turn->IsPreempted()) throw Preempted();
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
  grpc::Status ContinueWithWorker(Continuation::Work rest) const {
    continuation = {std::move(rest), /*needs_worker=*/true};
    return grpc::Status::OK;
  }

  // Does the same for a job thread, so that other jobs may have a turn first.
  grpc::Status ContinueLater(Continuation::Work rest, Seconds time_left) const {
    continuation = {std::move(rest), /*needs_worker=*/false, time_left};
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
  // It must then leave no continuation.
  std::function<bool(const Message&)> is_quick;
};

// A method whose caller sends many requests. Its response has only a repeated field, so encoded
// responses may be joined into one.
struct ItemRpc {
  std::string_view name;
  // Returns the encoded response to one encoded request. It always runs on a job thread.
  std::string (*answer)(std::string_view request, const CallContext& call);
};

struct Api {
  std::vector<Rpc> rpcs;
  std::vector<ItemRpc> item_rpcs;
};

}  // namespace mechc::server

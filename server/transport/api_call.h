// What every call to GeometryService has: its metrics, its part in a drain, and a way to run a
// handler on a pool's thread and come back to the RPC thread.
#pragma once

#include <optional>

#include <absl/functional/function_ref.h>
#include <grpcpp/alarm.h>

#include "server/rpc.h"
#include "server/transport/stream.h"

namespace mechc::server {

// gRPC's own quota charges each call about this much, so smaller replies need no budget of ours.
inline constexpr size_t kMostUncountedReplyBytes = 8192;

class ApiCall : public Stream, protected JobPool::Job {
 public:
  ApiCall(const ServedMethod& method, Metrics::Method& metrics);
  ~ApiCall() override;

 protected:
  // Counts the call as started. Returns false if the server is draining, and takes no more calls.
  bool Admit();
  void CountAsHandled(grpc::StatusCode code);

  // Runs a handler's work, and turns what it throws into a status. Only Preempted passes through.
  // `turn` is null on the RPC thread.
  grpc::Status Attempt(absl::FunctionRef<grpc::Status(const CallContext&)> work, Worker* worker,
                       const Turn* turn);

  // A pool's thread calls this last. The RPC thread then calls OnJobEnded, and may destroy the
  // call.
  Ending EndJob(grpc::Status status);
  virtual void OnJobEnded(const grpc::Status& status) = 0;

  virtual void TellProgress(const v1::Progress& /*progress*/) {}
  grpc::Status WhyCallerLeft() const;

  Runtime& runtime_;
  Metrics::Method& metrics_;
  Continuation continuation_;
  std::string encoded_fields_;
  Clock::time_point start_of_call_;

 private:
  void OnJobDone() final;
  bool IsChunked() const;
  size_t MaxReplyBytes() const;
  grpc::Status Refuse(ReplyTooLarge reply) const;

  bool is_admitted_ = false;

  // A pool's thread sets these, to pass its result to the RPC thread.
  grpc::Status job_status_;
  std::optional<grpc::Alarm> job_alarm_;
  std::atomic<bool> is_job_done_ = false;
};

}  // namespace mechc::server

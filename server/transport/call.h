#pragma once

#include <optional>

#include <grpcpp/alarm.h>

#include "server/transport/exchange.h"
#include "server/transport/stream.h"

namespace mechc::server {

// A call to GeometryService. It is answered at once if that takes microseconds, and otherwise as a
// job in a pool, which hands the outcome back through the completion queue.
class Call final : public Stream, JobPool::Job {
 public:
  Call(const Door& door, const Rpc& rpc, Metrics::Method& metrics);
  ~Call() override;

  std::unique_ptr<Stream> Successor() const override;

 private:
  void Start() override;
  void AnswerAtOnce();
  void OnJobDone() override;
  void OnCallerLeft() override;
  void Finish(const grpc::Status& status);

  // These may run in a pool.
  grpc::Status Submit(Lane lane);
  void Run(Worker* worker) override;
  void HandBack(grpc::Status status);
  void HoldReply();
  grpc::Status Answer(Worker* worker);
  grpc::Status WhyCallerLeft() const;

  Runtime& runtime_;
  const Rpc& rpc_;
  Metrics::Method& metrics_;
  Exchange exchange_{rpc_, request_};
  bool is_admitted_ = false;

  // What it has of the runtime's buffers.
  std::string peer_;
  size_t held_request_bytes_ = 0;
  size_t held_reply_bytes_ = 0;

  // Only for a job.
  grpc::Status job_status_;
  std::optional<grpc::Alarm> job_alarm_;
  std::atomic<bool> is_job_done_ = false;
};

}  // namespace mechc::server

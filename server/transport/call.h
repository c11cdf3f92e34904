// One call to GeometryService, and the choice of the thread that handles it.
//
// A quick call is answered on the RPC thread. Any other is queued as a job in a pool, whose thread
// posts the result back to the RPC thread's completion queue. A streamed call differs only in what
// it sends: its progress, and then its reply in chunks.
#pragma once

#include <optional>

#include <grpcpp/alarm.h>

#include "server/transport/call_messages.h"
#include "server/transport/progress_queue.h"
#include "server/transport/stream.h"

namespace mechc::server {

class Call final : public Stream, JobPool::Job {
 public:
  Call(const ServedMethod& method, const Rpc& rpc, Metrics::Method& metrics);
  ~Call() override;

  std::unique_ptr<Stream> NewForSameMethod() const override;

 private:
  void Start() override;
  void FinishQuickCall(const grpc::Status& status);
  void OnJobDone() override;
  void OnCallerLeft() override;
  void OnTick() override;
  void Finish(const grpc::Status& status);
  void WriteProgress();
  void SendInChunks(const grpc::Status& status);

  // The functions below may also run on a pool's thread.
  grpc::Status Submit();
  void Run(Worker* worker) override;
  void PostResult(grpc::Status status);
  void HoldReply();
  grpc::Status Answer(Worker* worker);
  size_t MaxReplyBytes() const;
  grpc::Status Refuse(ReplyTooLarge reply) const;
  grpc::Status WhyCallerLeft() const;

  Runtime& runtime_;
  const Rpc& rpc_;
  Metrics::Method& metrics_;
  CallMessages messages_{rpc_, request_};
  bool is_admitted_ = false;
  ProgressQueue progress_;  // It stays empty unless the call is streamed.

  // This call's share of the buffer budget, and the connection that it is charged to.
  std::string peer_;
  size_t held_request_bytes_ = 0;
  size_t held_reply_bytes_ = 0;

  // A pool's thread sets these, to pass its result to the RPC thread.
  grpc::Status job_status_;
  std::optional<grpc::Alarm> job_alarm_;
  std::atomic<bool> is_job_done_ = false;
};

}  // namespace mechc::server

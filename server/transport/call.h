// One call with one request, and the choice of the thread that handles it.
//
// A quick call is answered on the RPC thread. Any other is queued as a job in a pool, whose thread
// posts the result back to the RPC thread's completion queue. A streamed call differs only in what
// it sends: its progress, and then its reply in chunks.
#pragma once

#include "server/transport/api_call.h"
#include "server/transport/call_messages.h"
#include "server/transport/progress_queue.h"

namespace mechc::server {

class Call final : public ApiCall {
 public:
  Call(const ServedMethod& method, const Rpc& rpc, Metrics::Method& metrics);
  ~Call() override;

  std::unique_ptr<Stream> NewForSameMethod() const override;

 private:
  void Start() override;
  void FinishQuickCall(const grpc::Status& status);
  void OnJobEnded(const grpc::Status& status) override { Finish(status); }
  void OnCallerLeft() override;
  void OnTick() override;
  void Finish(const grpc::Status& status);
  void WriteProgress();
  void SendInChunks(const grpc::Status& status);

  // The functions below may also run on a pool's thread.
  grpc::Status Submit();
  Ending Run(Worker* worker, const Turn& turn) override;
  Ending PostResult(grpc::Status status);
  void HoldReply();
  grpc::Status Answer(Worker* worker, const Turn* turn);
  void TellProgress(const v1::Progress& progress) override;

  const Rpc& rpc_;
  CallMessages messages_{rpc_, request_, continuation_, encoded_fields_};
  ProgressQueue progress_;  // It stays empty unless the call is streamed.

  // This call's share of the buffer budget, and the connection that it is charged to.
  std::string peer_;
  size_t held_request_bytes_ = 0;
  size_t held_reply_bytes_ = 0;
};

}  // namespace mechc::server

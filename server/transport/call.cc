#include "server/transport/call.h"

#include <utility>

#include "server/transport/stream_events.h"

namespace mechc::server {
namespace {

// A real request for one section is under 1 KB. A much larger one takes too long even to parse on
// an RPC thread.
constexpr size_t kMostQuickRequestBytes = 4096;
// gRPC does not retry a call once it has had a message, so a young call keeps its progress back.
constexpr std::chrono::milliseconds kQuietStart(100);

}  // namespace

Call::Call(const ServedMethod& method, const Rpc& rpc, Metrics::Method& metrics)
    : ApiCall(method, metrics), rpc_(rpc) {}

Call::~Call() {
  if (held_reply_bytes_ > 0) runtime_.buffers.ReleaseReply(peer_, held_reply_bytes_);
}

std::unique_ptr<Stream> Call::NewForSameMethod() const {
  return std::make_unique<Call>(method_, rpc_, metrics_);
}

void Call::Start() {
  if (!Admit()) return Finish(DrainingStatus());

  const size_t bytes = request_.Length();
  if (bytes <= kMostQuickRequestBytes && messages_.IsQuick()) {
    return FinishQuickCall(Answer(nullptr, nullptr));
  }

  if (!runtime_.buffers.TryHoldRequest(bytes)) return Finish(QueueFullStatus("request"));
  held_request_bytes_ = bytes;
  peer_ = context_.peer();
  if (const grpc::Status status = Submit(); !status.ok()) Finish(status);
}

void Call::FinishQuickCall(const grpc::Status& status) {
  if (messages_.reply_bytes().Length() > kMostUncountedReplyBytes) {
    peer_ = context_.peer();
    if (!runtime_.buffers.HasRoomForReply(peer_)) return Finish(UnreadRepliesStatus());
    HoldReply();
  }
  Finish(status);
}

// A call that is still queued gives up its place to the callers that are waiting.
void Call::OnCallerLeft() {
  if (runtime_.jobs.Withdraw(*this) || runtime_.workers.Withdraw(*this)) Finish(WhyCallerLeft());
}

void Call::OnTick() {
  // The job may have been running when its caller left, and have gone back to a queue since.
  if (has_caller_left_) return OnCallerLeft();
  if (Clock::now() - start_of_call_ > kQuietStart) WriteProgress();
}

void Call::Finish(const grpc::Status& status) {
  CountAsHandled(status.error_code());
  // The messages are freed first, so that a slow reader holds only the bytes of its reply.
  messages_.FreeAllButReply();
  if (held_request_bytes_ > 0) runtime_.buffers.ReleaseRequest(held_request_bytes_);
  if (method_.IsStreamed()) return SendInChunks(status);
  Send(status, messages_.TakeReply());
}

void Call::WriteProgress() {
  for (const v1::Progress& progress : progress_.TakeAll()) Write(ProgressEvent(progress));
}

void Call::SendInChunks(const grpc::Status& status) {
  // A call that is to be tried again keeps its last progress back, so that gRPC may still do that.
  if (status.error_code() != grpc::UNAVAILABLE) WriteProgress();
  if (!status.ok()) return Send(status);
  const std::vector<grpc::ByteBuffer> chunks = ChunkEvents(messages_.TakeReply());
  for (size_t i = 0; i + 1 < chunks.size(); ++i) Write(chunks[i]);
  Send(status, chunks.back());
}

// Queues the handler for a job thread, or the continuation that it left for a worker.
grpc::Status Call::Submit() {
  const bool needs_worker = continuation_.needs_worker;
  JobPool& pool = needs_worker ? runtime_.workers : runtime_.jobs;
  if (!pool.has_threads()) return NoWorkerStatus("runs no CAD worker, which solids need");
  size = held_request_bytes_;
  if (pool.TrySubmit(*this)) return grpc::Status::OK;
  return QueueFullStatus(needs_worker ? "worker" : "job");
}

JobPool::Job::Ending Call::Run(Worker* worker, const Turn& turn) try {
  if (!runtime_.buffers.HasRoomForReply(peer_)) {
    return PostResult(UnreadRepliesStatus());
  }
  grpc::Status status = Answer(worker, &turn);
  if (!status.ok() || !continuation_.work) return PostResult(std::move(status));
  time_left = continuation_.time_left;
  if (!continuation_.needs_worker) return Ending::kPaused;
  status = Submit();
  return status.ok() ? Ending::kOver : PostResult(std::move(status));
} catch (const Preempted&) {
  return Ending::kPreempted;
}

JobPool::Job::Ending Call::PostResult(grpc::Status status) {
  // Freeing large messages is slow, so it is not left to the RPC thread.
  messages_.FreeAllButReply();
  HoldReply();
  return EndJob(std::move(status));
}

void Call::HoldReply() {
  held_reply_bytes_ = messages_.reply_bytes().Length();
  if (held_reply_bytes_ > 0) runtime_.buffers.HoldReply(peer_, held_reply_bytes_);
}

grpc::Status Call::Answer(Worker* worker, const Turn* turn) {
  return Attempt([this](const CallContext& call) { return messages_.Handle(call); }, worker, turn);
}

void Call::TellProgress(const v1::Progress& progress) {
  if (method_.IsStreamed()) progress_.Add(progress);
}

}  // namespace mechc::server

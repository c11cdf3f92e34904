#include "server/transport/call.h"

#include <utility>

#include <absl/strings/str_replace.h>

#include "server/telemetry/log.h"
#include "server/transport/stream_events.h"

namespace mechc::server {
namespace {

// A real request for one section is under 1 KB. A much larger one takes too long even to parse on
// an RPC thread.
constexpr size_t kMostQuickRequestBytes = 4096;
// gRPC's own quota charges each call about this much, so smaller replies need no budget of ours.
constexpr size_t kMostUncountedReplyBytes = 8192;
// gRPC does not retry a call once it has had a message, so a young call keeps its progress back.
constexpr std::chrono::milliseconds kQuietStart(100);

using WallClock = std::chrono::system_clock;

// Returns when to stop a worker, so that the caller is still there to learn which step it was on.
// The margin covers ending the process, sending the reply, and the 1% that gRPC adds to a timeout.
WallClock::time_point ShortlyBefore(WallClock::time_point deadline, WallClock::time_point now) {
  const auto left = deadline - now;
  const auto usual_margin = std::chrono::milliseconds(200) + left / 50;
  const auto most_margin = left / 5;
  return deadline - std::min(usual_margin, most_margin);
}

}  // namespace

Call::Call(const ServedMethod& method, const Rpc& rpc, Metrics::Method& metrics)
    : Stream(method), runtime_(method.runtime), rpc_(rpc), metrics_(metrics) {}

Call::~Call() {
  if (held_reply_bytes_ > 0) runtime_.buffers.ReleaseReply(peer_, held_reply_bytes_);
  if (is_admitted_) --runtime_.unsent_replies;
}

std::unique_ptr<Stream> Call::NewForSameMethod() const {
  return std::make_unique<Call>(method_, rpc_, metrics_);
}

void Call::Start() {
  metrics_.Started();
  if (runtime_.is_draining) return Finish(DrainingStatus());
  is_admitted_ = true;
  ++runtime_.unsent_replies;

  const size_t bytes = request_.Length();
  if (bytes <= kMostQuickRequestBytes && messages_.IsQuick()) {
    const grpc::Status status = Answer(nullptr);
    if (!status.ok() || !messages_.continuation()) return FinishQuickCall(status);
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

void Call::OnJobDone() {
  // The flag is set already, so this does not block. It shows ThreadSanitizer that the job came
  // first, which the sanitizer cannot see through gRPC.
  is_job_done_.wait(false);
  Finish(job_status_);
}

// A call that is still queued gives up its place to the callers that are waiting.
void Call::OnCallerLeft() {
  if (runtime_.jobs.Withdraw(*this) || runtime_.workers.Withdraw(*this)) Finish(WhyCallerLeft());
}

void Call::OnTick() {
  if (Clock::now() - start_of_stage_ > kQuietStart) WriteProgress();
}

void Call::Finish(const grpc::Status& status) {
  const double seconds = Seconds(Clock::now() - start_of_stage_).count();
  metrics_.Handled(status.error_code(), seconds);
  Log(LogLevel::kDebug, "call",
      {{"method", rpc_.name}, {"code", CodeLabel(status.error_code())}, {"seconds", seconds}});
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
  const bool needs_worker = messages_.continuation() != nullptr;
  JobPool& pool = needs_worker ? runtime_.workers : runtime_.jobs;
  if (!pool.has_threads()) return NoWorkerStatus("runs no CAD worker, which STEP and parts need");
  if (pool.TrySubmit(*this)) return grpc::Status::OK;
  return QueueFullStatus(needs_worker ? "worker" : "job");
}

void Call::Run(Worker* worker) {
  if (!runtime_.buffers.HasRoomForReply(peer_)) return PostResult(UnreadRepliesStatus());
  grpc::Status status = Answer(worker);
  if (!status.ok() || !messages_.continuation()) return PostResult(std::move(status));
  status = Submit();
  if (!status.ok()) PostResult(std::move(status));
}

void Call::PostResult(grpc::Status status) {
  // Freeing large messages is slow, so it is not left to the RPC thread.
  messages_.FreeAllButReply();
  HoldReply();
  job_status_ = std::move(status);

  grpc::Alarm& alarm = job_alarm_.emplace();
  grpc::CompletionQueue& queue = method_.queue;
  is_job_done_ = true;
  alarm.Set(&queue, gpr_time_0(GPR_CLOCK_MONOTONIC), &job_event_);
}

void Call::HoldReply() {
  held_reply_bytes_ = messages_.reply_bytes().Length();
  if (held_reply_bytes_ > 0) runtime_.buffers.HoldReply(peer_, held_reply_bytes_);
}

grpc::Status Call::Answer(Worker* worker) {
  const auto now = WallClock::now();
  const auto end_of_job =
      now + std::chrono::duration_cast<WallClock::duration>(runtime_.job_timeout);
  const auto end_of_call =
      worker != nullptr ? ShortlyBefore(context_.deadline(), now) : context_.deadline();
  const auto tell_progress = [this](const v1::Progress& progress) {
    if (method_.IsStreamed()) progress_.Add(progress);
  };
  try {
    return messages_.Handle({std::min(end_of_call, end_of_job), has_caller_left_, runtime_.metrics,
                             worker, messages_.continuation(), MaxReplyBytes(), prefixes,
                             tell_progress});
  } catch (const Expired& expired) {
    if (has_caller_left_) return WhyCallerLeft();
    if (end_of_call <= end_of_job) return ExpiredStatus(expired.activity);
    Log(LogLevel::kWarning, "a job was stopped at --job-timeout",
        {{"method", rpc_.name}, {"activity", expired.activity}});
    return JobTooLongStatus(runtime_.job_timeout.count(), expired.activity);
  } catch (const ReplyTooLarge& reply) {
    return Refuse(reply);
  } catch (const Failed& failed) {
    return failed.status;
  } catch (const std::exception& error) {
    Log(LogLevel::kError, error.what(), {{"method", rpc_.name}});
    return InternalStatus();
  }
}

size_t Call::MaxReplyBytes() const {
  return method_.IsStreamed() ? runtime_.max_stream_bytes : runtime_.max_reply_bytes;
}

grpc::Status Call::Refuse(ReplyTooLarge reply) const {
  if (method_.IsStreamed())
    return ReplyTooLargeStatus(reply, MaxReplyBytes(), "--max-stream-bytes");
  const std::string stream = absl::StrReplaceAll(std::string(rpc_.name), {{"Build", "Stream"}});
  const auto* method = method_.service.descriptor().FindMethodByName(stream);
  if (method != nullptr && method->server_streaming() && reply.bytes <= runtime_.max_stream_bytes) {
    reply.remedies.insert(reply.remedies.begin(), "call " + stream);
  }
  return ReplyTooLargeStatus(reply, MaxReplyBytes(), "--max-reply-bytes");
}

grpc::Status Call::WhyCallerLeft() const {
  // A caller hangs up at its own deadline, which is a little before the one that the server sees.
  // A call that ends this near to its deadline has therefore expired, and was not cancelled.
  constexpr Seconds kLeastSkew(0.02);
  constexpr double kSkewPerSecond = 0.1;
  const Seconds left = context_.deadline() - WallClock::now();
  const Seconds waited = Clock::now() - start_of_stage_;
  return left < kLeastSkew + waited * kSkewPerSecond ? ExpiredStatus() : grpc::Status::CANCELLED;
}

}  // namespace mechc::server

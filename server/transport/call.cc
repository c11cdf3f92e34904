#include "server/transport/call.h"

#include <utility>

#include "server/telemetry/log.h"

namespace mechc::server {
namespace {

// An honest request for one section is under 1 KB. Much more takes too long even to parse.
constexpr size_t kMostQuickRequestBytes = 4096;
// gRPC's own quota charges each call about this much, and so bounds smaller replies.
constexpr size_t kMostUncountedReplyBytes = 8192;

using WallClock = std::chrono::system_clock;

// When to stop a worker so that the caller is still there to hear which step it was on. The margin
// covers ending the process and the reply's journey, and gRPC's rounding up of a timeout by 1%.
WallClock::time_point ShortlyBefore(WallClock::time_point deadline, WallClock::time_point now) {
  const auto left = deadline - now;
  return deadline - std::min(left / 5, std::chrono::milliseconds(200) + left / 50);
}

}  // namespace

Call::Call(const Door& door, const Rpc& rpc, Metrics::Method& metrics)
    : Stream(door), runtime_(door.runtime), rpc_(rpc), metrics_(metrics) {}

Call::~Call() {
  if (held_reply_bytes_ > 0) runtime_.buffers.ReleaseReply(peer_, held_reply_bytes_);
  if (is_admitted_) --runtime_.unsent_replies;
}

std::unique_ptr<Stream> Call::Successor() const {
  return std::make_unique<Call>(door_, rpc_, metrics_);
}

void Call::Start() {
  metrics_.Started();
  if (runtime_.is_draining) return Finish(DrainingStatus());
  is_admitted_ = true;
  ++runtime_.unsent_replies;

  const size_t bytes = request_.Length();
  const Lane lane = bytes <= kMostQuickRequestBytes ? exchange_.ChooseLane() : Lane::kJobs;
  if (lane == Lane::kRpcThread) return AnswerAtOnce();

  if (!runtime_.buffers.TryHoldRequest(bytes)) return Finish(QueueFullStatus("request"));
  held_request_bytes_ = bytes;
  peer_ = context_.peer();
  if (const grpc::Status status = Submit(lane); !status.ok()) Finish(status);
}

void Call::AnswerAtOnce() {
  const grpc::Status status = Answer(nullptr);
  if (exchange_.reply_bytes().Length() > kMostUncountedReplyBytes) {
    peer_ = context_.peer();
    if (!runtime_.buffers.HasRoomForReply(peer_)) return Finish(UnreadRepliesStatus());
    HoldReply();
  }
  Finish(status);
}

void Call::OnJobDone() {
  // It is set already. ThreadSanitizer cannot see the order that gRPC keeps, but sees this.
  is_job_done_.wait(false);
  Finish(job_status_);
}

// Its place in a queue is free for a caller that is still there.
void Call::OnCallerLeft() {
  if (runtime_.jobs.Withdraw(*this) || runtime_.workers.Withdraw(*this)) Finish(WhyCallerLeft());
}

void Call::Finish(const grpc::Status& status) {
  const double seconds = Seconds(Clock::now() - start_of_stage_).count();
  metrics_.Handled(status.error_code(), seconds);
  Log(LogLevel::kDebug, "call",
      {{"method", rpc_.name}, {"code", CodeLabel(status.error_code())}, {"seconds", seconds}});
  // A slow reader then holds only the bytes of its reply.
  exchange_.Shrink();
  if (held_request_bytes_ > 0) runtime_.buffers.ReleaseRequest(held_request_bytes_);
  Send(status, exchange_.TakeReply());
}

grpc::Status Call::Submit(Lane lane) {
  JobPool& pool = lane == Lane::kWorkers ? runtime_.workers : runtime_.jobs;
  if (!pool.has_threads()) return NoWorkerStatus("runs no CAD worker, which STEP and parts need");
  if (pool.TrySubmit(*this)) return grpc::Status::OK;
  return QueueFullStatus(lane == Lane::kWorkers ? "worker" : "job");
}

void Call::Run(Worker* worker) {
  if (!runtime_.buffers.HasRoomForReply(peer_)) return HandBack(UnreadRepliesStatus());
  // A large request comes to a job thread unparsed, so only now does its lane show.
  if (exchange_.is_parsed() || exchange_.ChooseLane() != Lane::kWorkers) {
    grpc::Status status = Answer(worker);
    if (!status.ok() || !exchange_.sequel()) return HandBack(std::move(status));
  }
  if (grpc::Status status = Submit(Lane::kWorkers); !status.ok()) HandBack(std::move(status));
}

void Call::HandBack(grpc::Status status) {
  exchange_.Shrink();  // Here, since a large one takes a while.
  HoldReply();
  job_status_ = std::move(status);

  grpc::Alarm& alarm = job_alarm_.emplace();
  grpc::CompletionQueue& queue = door_.queue;
  is_job_done_ = true;
  alarm.Set(&queue, gpr_time_0(GPR_CLOCK_MONOTONIC), &job_event_);
}

void Call::HoldReply() {
  held_reply_bytes_ = exchange_.reply_bytes().Length();
  if (held_reply_bytes_ > 0) runtime_.buffers.HoldReply(peer_, held_reply_bytes_);
}

grpc::Status Call::Answer(Worker* worker) {
  const auto now = WallClock::now();
  const auto end_of_job =
      now + std::chrono::duration_cast<WallClock::duration>(runtime_.job_timeout);
  const auto end_of_call =
      worker != nullptr ? ShortlyBefore(context_.deadline(), now) : context_.deadline();
  try {
    return exchange_.Handle({std::min(end_of_call, end_of_job), has_caller_left_, runtime_.metrics,
                             worker, exchange_.sequel(), runtime_.max_reply_bytes});
  } catch (const Expired& expired) {
    if (has_caller_left_) return WhyCallerLeft();
    if (end_of_call <= end_of_job) return ExpiredStatus(expired.activity);
    Log(LogLevel::kWarning, "a job was stopped at --job-timeout",
        {{"method", rpc_.name}, {"activity", expired.activity}});
    return JobTooLongStatus(runtime_.job_timeout.count(), expired.activity);
  } catch (const Failed& failed) {
    return failed.status;
  } catch (const std::exception& error) {
    Log(LogLevel::kError, error.what(), {{"method", rpc_.name}});
    return InternalStatus();
  }
}

grpc::Status Call::WhyCallerLeft() const {
  // A caller hangs up at its own deadline, which is a little before the one that it sent us.
  const Seconds left = context_.deadline() - WallClock::now();
  const Seconds waited = Clock::now() - start_of_stage_;
  return left < Seconds(0.02) + waited / 10 ? ExpiredStatus() : grpc::Status::CANCELLED;
}

}  // namespace mechc::server

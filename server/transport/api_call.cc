#include "server/transport/api_call.h"

#include <utility>

#include <absl/strings/str_replace.h>

#include "server/telemetry/log.h"

namespace mechc::server {
namespace {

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

ApiCall::ApiCall(const ServedMethod& method, Metrics::Method& metrics)
    : Stream(method), runtime_(method.runtime), metrics_(metrics) {}

ApiCall::~ApiCall() {
  if (is_admitted_) --runtime_.unsent_replies;
}

bool ApiCall::Admit() {
  start_of_call_ = start_of_stage_;
  metrics_.Started();
  is_admitted_ = !runtime_.is_draining;
  if (is_admitted_) ++runtime_.unsent_replies;
  return is_admitted_;
}

void ApiCall::CountAsHandled(grpc::StatusCode code) {
  const double seconds = Seconds(Clock::now() - start_of_call_).count();
  metrics_.Handled(code, seconds);
  Log(LogLevel::kDebug, "call",
      {{"method", method_.descriptor().name()}, {"code", CodeLabel(code)}, {"seconds", seconds}});
}

grpc::Status ApiCall::Attempt(absl::FunctionRef<grpc::Status(const CallContext&)> work,
                              Worker* worker, const Turn* turn) {
  const auto now = WallClock::now();
  const auto end_of_job =
      now + std::chrono::duration_cast<WallClock::duration>(runtime_.job_timeout);
  const auto end_of_call =
      worker != nullptr ? ShortlyBefore(context_.deadline(), now) : context_.deadline();
  try {
    return work({std::min(end_of_call, end_of_job), end_of_call, runtime_.job_timeout,
                 has_caller_left_, runtime_.metrics, worker, turn, continuation_, encoded_fields_,
                 MaxReplyBytes(), prefixes,
                 [this](const v1::Progress& progress) { TellProgress(progress); }});
  } catch (const Preempted&) {
    runtime_.metrics.preempted_jobs().Increment();
    throw;
  } catch (const Expired& expired) {
    if (has_caller_left_) return WhyCallerLeft();
    if (end_of_call <= std::max(end_of_job, WallClock::now())) {
      return ExpiredStatus(expired.activity);
    }
    Log(LogLevel::kWarning, "a job was stopped at --job-timeout",
        {{"method", method_.descriptor().name()}, {"activity", expired.activity}});
    return JobTooLongStatus(runtime_.job_timeout.count(), expired.activity);
  } catch (const ReplyTooLarge& reply) {
    return Refuse(reply);
  } catch (const Failed& failed) {
    return failed.status;
  } catch (const std::exception& error) {
    Log(LogLevel::kError, error.what(), {{"method", method_.descriptor().name()}});
    return InternalStatus();
  }
}

JobPool::Job::Ending ApiCall::EndJob(grpc::Status status) {
  job_status_ = std::move(status);
  grpc::Alarm& alarm = job_alarm_.emplace();
  grpc::CompletionQueue& queue = method_.queue;
  is_job_done_ = true;
  alarm.Set(&queue, gpr_time_0(GPR_CLOCK_MONOTONIC), &job_event_);
  return Ending::kOver;
}

void ApiCall::OnJobDone() {
  // The flag is set already. Reading it shows ThreadSanitizer that the job came first, which the
  // sanitizer cannot see through gRPC.
  is_job_done_.exchange(false);
  OnJobEnded(std::exchange(job_status_, {}));
}

bool ApiCall::IsChunked() const {
  return method_.IsStreamed() && !method_.descriptor().client_streaming();
}

size_t ApiCall::MaxReplyBytes() const {
  return IsChunked() ? runtime_.max_stream_bytes : runtime_.max_reply_bytes;
}

grpc::Status ApiCall::Refuse(ReplyTooLarge reply) const {
  if (IsChunked()) return ReplyTooLargeStatus(reply, MaxReplyBytes(), "--max-stream-bytes");
  const std::string stream =
      absl::StrReplaceAll(method_.descriptor().name(), {{"Build", "Stream"}});
  const auto* method = method_.service.descriptor().FindMethodByName(stream);
  if (method != nullptr && method->server_streaming() && reply.bytes <= runtime_.max_stream_bytes) {
    reply.remedies.insert(reply.remedies.begin(), "call " + stream);
  }
  return ReplyTooLargeStatus(reply, MaxReplyBytes(), "--max-reply-bytes");
}

grpc::Status ApiCall::WhyCallerLeft() const {
  // A caller hangs up at its own deadline, which is a little before the one that the server sees.
  // A call that ends this near to its deadline has therefore expired, and was not cancelled.
  constexpr Seconds kLeastSkew(0.02);
  constexpr double kSkewPerSecond = 0.1;
  const Seconds left = context_.deadline() - WallClock::now();
  const Seconds waited = Clock::now() - start_of_call_;
  return left < kLeastSkew + waited * kSkewPerSecond ? ExpiredStatus() : grpc::Status::CANCELLED;
}

}  // namespace mechc::server

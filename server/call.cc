#include "server/call.h"

#include <utility>

#include <fmt/format.h>

#include "server/log.h"

namespace mechc::server {
namespace {

// An honest request for one section is under 1 KB. Much more takes too long even to parse.
constexpr size_t kMostQuickRequestBytes = 4096;

using Codec = grpc::SerializationTraits<Rpc::Message>;

google::protobuf::ArenaOptions ArenaForOneSection() {
  google::protobuf::ArenaOptions options;
  options.start_block_size = 8 << 10;
  options.max_block_size = 64 << 10;
  return options;
}

Rejection Malformed(const Rpc& rpc) {
  Rejection rejection;
  rejection.Add({Scope::kRequest, "request", Reason::kMalformedRequest,
                 fmt::format("the request is not a {} in protobuf's binary form, with UTF-8 text",
                             rpc.request_type.GetTypeName())});
  return rejection;
}

}  // namespace

Route::Route(const Rpc& served, Metrics& all_metrics)
    : rpc(served),
      index(RawService::Descriptor().FindMethodByName(std::string(rpc.name))->index()),
      metrics(all_metrics, RawService::Descriptor().full_name(), std::string(rpc.name)) {}

Call::Call(Runtime& runtime, Route& route, grpc::ServerCompletionQueue& queue)
    : runtime_(runtime), route_(route), arena_(ArenaForOneSection()) {
  context_.AsyncNotifyWhenDone(&close_event_);
  runtime_.service.RequestAsyncUnary(route_.index, &context_, &request_bytes_, &responder_, &queue,
                                     &queue, &arrival_event_);
}

Call::~Call() {
  if (is_admitted_) --runtime_.unsent_replies;
}

void Call::Start() {
  arrival_ = std::chrono::steady_clock::now();
  route_.metrics.Started();
  if (runtime_.is_draining) return Finish(DrainingStatus());
  is_admitted_ = true;
  ++runtime_.unsent_replies;

  const bool is_small = request_bytes_.Length() <= kMostQuickRequestBytes;
  const Lane lane = is_small ? ChooseLane() : Lane::kJobs;
  if (lane == Lane::kRpcThread) return Run(nullptr);
  Submit(lane);
}

bool Call::Note(Event::Kind event) {
  if (event == Event::kStreamClosed && context_.IsCancelled()) {
    has_caller_left_ = true;
    // Its place in a queue is free for a caller that is still there.
    if (runtime_.jobs.Withdraw(*this) || runtime_.workers.Withdraw(*this)) Finish(WhyExpired());
  }
  return --events_to_come_ == 0;
}

void Call::Submit(Lane lane) {
  JobPool& pool = lane == Lane::kWorkers ? runtime_.workers : runtime_.jobs;
  if (!pool.has_threads())
    return Finish(NoWorkerStatus("runs no CAD worker, which STEP and parts need"));
  if (!pool.TrySubmit(*this)) Finish(OverloadedStatus(lane == Lane::kWorkers ? "worker" : "job"));
}

void Call::Run(Worker* worker) {
  // A large request comes to a job thread unparsed, so only now does its lane show.
  if (request_ == nullptr && ChooseLane() == Lane::kWorkers) return Submit(Lane::kWorkers);
  const auto end_of_job =
      Clock::now() + std::chrono::duration_cast<Clock::duration>(runtime_.job_timeout);
  grpc::Status status;
  try {
    status = Handle({std::min(context_.deadline(), end_of_job), has_caller_left_, runtime_.metrics,
                     worker, sequel_});
    if (sequel_) return Submit(Lane::kWorkers);
  } catch (const Expired&) {
    status = WhyExpired();
  } catch (const Failed& failed) {
    status = failed.status;
  } catch (const std::exception& error) {
    Log(LogLevel::kError, error.what(), {{"method", route_.rpc.name}});
    status = InternalStatus();
  }
  Finish(status);
}

grpc::Status Call::Handle(const CallContext& call) {
  const Rpc& rpc = route_.rpc;
  call.ThrowIfExpired();
  if (!Parse()) return call.Reject(Malformed(rpc));

  if (response_ == nullptr) response_ = rpc.response_type.New(&arena_);
  Rpc::Message& response = *response_;
  grpc::Status status =
      sequel_ ? std::exchange(sequel_, {})(call) : rpc.handle(*request_, response, call);
  if (!status.ok() || sequel_) return status;

  bool owns_bytes = false;
  if (!Codec::Serialize(response, &reply_bytes_, &owns_bytes).ok()) return InternalStatus();
  if (reply_bytes_.Length() > runtime_.max_reply_bytes) {
    return ReplyTooLargeStatus(reply_bytes_.Length(), runtime_.max_reply_bytes,
                               rpc.advice(response));
  }
  return grpc::Status::OK;
}

grpc::Status Call::WhyExpired() const {
  const Seconds left = context_.deadline() - Clock::now();
  if (!has_caller_left_ && left.count() > 0) {
    Log(LogLevel::kWarning, "a job was stopped at --job-timeout", {{"method", route_.rpc.name}});
    return JobTooLongStatus(runtime_.job_timeout.count());
  }
  // A caller hangs up at its own deadline, which is a little before the one that it sent us.
  const Seconds waited = std::chrono::steady_clock::now() - arrival_;
  return left < Seconds(0.02) + waited / 10 ? ExpiredStatus() : grpc::Status::CANCELLED;
}

Lane Call::ChooseLane() { return Parse() ? route_.rpc.lane(*request_) : Lane::kRpcThread; }

// Only the first use does any work.
bool Call::Parse() {
  if (request_ == nullptr) {
    request_ = route_.rpc.request_type.New(&arena_);
    is_well_formed_ = Codec::Deserialize(&request_bytes_, request_).ok();
  }
  return is_well_formed_;
}

void Call::Finish(const grpc::Status& status) {
  const double seconds = Seconds(std::chrono::steady_clock::now() - arrival_).count();
  route_.metrics.Handled(status.error_code(), seconds);
  Log(LogLevel::kDebug, "call",
      {{"method", route_.rpc.name},
       {"code", CodeLabel(status.error_code())},
       {"seconds", seconds}});
  // A slow reader then holds only the bytes.
  sequel_ = nullptr;
  arena_.Reset();
  // Last, since the RPC thread may delete the call at once. The reply is sent only if all is OK.
  responder_.Finish(reply_bytes_, status, &reply_event_);
}

}  // namespace mechc::server

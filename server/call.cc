#include "server/call.h"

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
  runtime_.service.RequestAsyncUnary(route_.index, &context_, &request_bytes_, &responder_, &queue,
                                     &queue, this);
}

Call::~Call() {
  if (is_admitted_) --runtime_.unsent_replies;
}

void Call::Start() {
  has_arrived_ = true;
  arrival_ = std::chrono::steady_clock::now();
  route_.metrics.Started();
  if (runtime_.is_draining) return Finish(DrainingStatus());
  is_admitted_ = true;
  ++runtime_.unsent_replies;

  const bool is_small = request_bytes_.Length() <= kMostQuickRequestBytes;
  if (is_small && (!Parse() || route_.rpc.is_quick(*request_))) return Answer();
  if (!runtime_.jobs.TrySubmit([this] { Answer(); })) Finish(OverloadedStatus());
}

void Call::Answer() {
  grpc::Status status;
  try {
    status = Handle();
  } catch (const std::exception& error) {
    Log(LogLevel::kError, error.what(), {{"method", route_.rpc.name}});
    status = InternalStatus();
  }
  Finish(status);
}

grpc::Status Call::Handle() {
  const Rpc& rpc = route_.rpc;
  const CallContext call{context_.deadline(), runtime_.is_abandoned, runtime_.metrics};
  if (call.IsExpired()) return ExpiredStatus();
  if (!Parse()) return call.Reject(Malformed(rpc));

  Rpc::Message& response = *rpc.response_type.New(&arena_);
  if (grpc::Status status = rpc.handle(*request_, response, call); !status.ok()) return status;

  bool owns_bytes = false;
  if (!Codec::Serialize(response, &reply_bytes_, &owns_bytes).ok()) return InternalStatus();
  if (reply_bytes_.Length() > runtime_.max_reply_bytes) {
    return ReplyTooLargeStatus(reply_bytes_.Length(), runtime_.max_reply_bytes, rpc.advice);
  }
  return grpc::Status::OK;
}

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
  arena_.Reset();
  // Last, since the RPC thread may delete the call at once. The reply is sent only if all is OK.
  responder_.Finish(reply_bytes_, status, this);
}

}  // namespace mechc::server

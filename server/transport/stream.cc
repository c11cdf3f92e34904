#include "server/transport/stream.h"

#include <utility>

#include "server/convert/status.h"

namespace mechc::server {
namespace {

// How long a caller has to read its reply when other callers need the room that the reply takes.
constexpr std::chrono::seconds kReadTimeoutUnderPressure(2);

}  // namespace

Stream::Stream(const ServedMethod& method) : method_(method) {
  context_.AsyncNotifyWhenDone(Expect(close_event_));
  method.service.RequestAsyncBidiStreaming(method.index, &context_, &stream_, &method.queue,
                                           &method.queue, Expect(arrival_event_));
}

bool Stream::HandleEvent(Event::Kind event, bool ok) {
  switch (event) {
    case Event::kArrival:
      if (!ok) return true;  // The server has stopped, so no kClosed event will come.
      Enter(Stage::kReading);
      stream_.Read(&request_, Expect(request_event_));
      break;
    case Event::kRequestRead:
      if (stage_ == Stage::kReading) OnRequestRead(ok);
      break;
    case Event::kJobDone:
      OnJobDone();
      return false;
    case Event::kWritten:
      is_writing_ = false;
      break;
    case Event::kReplySent:
      stage_ = Stage::kOver;
      break;
    case Event::kClosed:
      has_caller_left_ = context_.IsCancelled();
      if (stage_ == Stage::kWorking) OnCallerLeft();
      break;
  }
  return --events_to_come_ == 0 && stage_ == Stage::kOver;
}

void Stream::OnRequestRead(bool has_arrived) {
  // If the request was too large or was cancelled, gRPC has already sent its own status.
  if (!has_arrived) {
    return Send(RejectedStatus(Malformed(method_.service.RequestType(method_.index))));
  }
  Enter(Stage::kWorking);
  Start();
}

void Stream::Tick(Clock::time_point now) {
  if (stage_ == Stage::kWorking) return OnTick();
  if (stage_ != Stage::kReading && stage_ != Stage::kSending) return;
  Runtime& runtime = method_.runtime;
  const auto waited = now - start_of_stage_;
  const bool is_blocking_others = stage_ == Stage::kSending && waited > kReadTimeoutUnderPressure &&
                                  runtime.buffers.IsShortOfRoomForReplies();
  if (waited < runtime.stall_timeout && !is_blocking_others) return;

  runtime.metrics.stalled_calls().Increment();
  if (stage_ == Stage::kReading) return Send(StalledStatus(runtime.stall_timeout.count()));
  context_.TryCancel();
  stage_ = Stage::kOver;
}

void Stream::Send(const grpc::Status& status, const grpc::ByteBuffer& reply) {
  Enter(Stage::kSending);
  if (!status.ok()) return stream_.Finish(status, Expect(reply_event_));
  stream_.WriteAndFinish(reply, {}, status, Expect(reply_event_));
}

bool Stream::TryWrite(const grpc::ByteBuffer& reply) {
  if (std::exchange(is_writing_, true)) return false;
  stream_.Write(reply, Expect(write_event_));
  return true;
}

void* Stream::Expect(Event& event) {
  ++events_to_come_;
  return &event;
}

void Stream::Enter(Stage stage) {
  stage_ = stage;
  start_of_stage_ = Clock::now();
}

}  // namespace mechc::server

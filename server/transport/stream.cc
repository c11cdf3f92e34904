#include "server/transport/stream.h"

#include <utility>

#include "server/convert/status.h"

namespace mechc::server {
namespace {

// For a reply to be taken, when other callers need its room.
constexpr std::chrono::seconds kShortPatience(2);

}  // namespace

Stream::Stream(const Door& door) : door_(door) {
  context_.AsyncNotifyWhenDone(Expect(close_event_));
  door.service.RequestAsyncBidiStreaming(door.method, &context_, &stream_, &door.queue, &door.queue,
                                         Expect(arrival_event_));
}

bool Stream::Note(Event::Kind event, bool ok) {
  switch (event) {
    case Event::kArrival:
      if (!ok) return true;  // The server has stopped, so nothing will close.
      Enter(Stage::kReading);
      stream_.Read(&request_, Expect(request_event_));
      break;
    case Event::kRequestRead:
      if (stage_ == Stage::kReading) NoteRequest(ok);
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

void Stream::NoteRequest(bool has_come) {
  // If it was too large or was cancelled, gRPC has answered already.
  if (!has_come) return Send(RejectedStatus(Malformed(door_.service.RequestType(door_.method))));
  Enter(Stage::kWorking);
  Start();
}

void Stream::Tend(Clock::time_point now) {
  if (stage_ == Stage::kWorking) return OnRound();
  if (stage_ != Stage::kReading && stage_ != Stage::kSending) return;
  Runtime& runtime = door_.runtime;
  const auto waited = now - start_of_stage_;
  const bool is_in_the_way = stage_ == Stage::kSending && waited > kShortPatience &&
                             runtime.buffers.IsShortOfRoomForReplies();
  if (waited < runtime.stall_timeout && !is_in_the_way) return;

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

#include "server/transport/stream.h"

#include "server/convert/status.h"
#include "server/transport/stream_events.h"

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
      ReadAnother();
      break;
    case Event::kRequestRead:
      if (stage_ == Stage::kReading) {
        Enter(Stage::kWorking);
        ok ? Start() : OnNoRequest();
      } else if (stage_ == Stage::kWorking) {
        OnAnotherRequest(ok);
      }
      break;
    case Event::kJobDone:
      OnJobDone();
      return false;
    case Event::kWritten:
      OnWritten(ok);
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

// If the request was too large or was cancelled, gRPC has already sent its own status.
void Stream::OnNoRequest() {
  Send(RejectedStatus(Malformed(method_.descriptor().input_type()->full_name())));
}

void Stream::ReadAnother() { stream_.Read(&request_, Expect(request_event_)); }

bool Stream::IsReaderStalled(Clock::duration waited) const {
  const Runtime& runtime = method_.runtime;
  return waited >= runtime.stall_timeout ||
         (waited > kReadTimeoutUnderPressure && runtime.buffers.IsShortOfRoomForReplies());
}

void Stream::Tick(Clock::time_point now) {
  if (stage_ == Stage::kWorking) return OnTick();
  if (stage_ != Stage::kReading && stage_ != Stage::kSending) return;
  Runtime& runtime = method_.runtime;
  const auto waited = now - start_of_stage_;
  if (stage_ == Stage::kReading ? waited < runtime.stall_timeout : !IsReaderStalled(waited)) return;

  runtime.metrics.stalled_calls().Increment();
  if (stage_ == Stage::kReading) return Send(StalledStatus(runtime.stall_timeout.count()));
  context_.TryCancel();
  stage_ = Stage::kOver;
}

void Stream::Send(const grpc::Status& status, const grpc::ByteBuffer& reply) {
  Enter(Stage::kSending);
  if (!is_writing()) return End(status, reply);
  ending_ = {status, reply};
}

void Stream::End(const grpc::Status& status, const grpc::ByteBuffer& reply) {
  if (has_lost_a_write_) return stream_.Finish(grpc::Status::CANCELLED, Expect(reply_event_));
  if (!status.ok() || !reply.Valid()) return stream_.Finish(status, Expect(reply_event_));
  stream_.WriteAndFinish(reply, {}, status, Expect(reply_event_));
}

void Stream::Write(const grpc::ByteBuffer& reply) {
  if (has_lost_a_write_) return;
  if (!is_writing()) stream_.Write(reply, Expect(write_event_));
  unwritten_.push_back(reply);
}

void Stream::OnWritten(bool ok) {
  if (stage_ == Stage::kOver) return;
  bytes_taken_ += unwritten_.front().Length();
  unwritten_.pop_front();
  if (!ok) {
    has_lost_a_write_ = true;
    unwritten_.clear();
  }
  // A caller's time begins again with each chunk that it takes, so a slow link is not a stall.
  if (stage_ == Stage::kSending && bytes_taken_ >= kChunkBytes) {
    bytes_taken_ = 0;
    Enter(Stage::kSending);
  }
  if (is_writing()) {
    stream_.Write(unwritten_.front(), Expect(write_event_));
  } else if (ending_) {
    End(ending_->status, ending_->reply);
  }
  if (stage_ == Stage::kWorking) OnReplyTaken();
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

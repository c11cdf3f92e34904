#pragma once

#include <atomic>
#include <chrono>
#include <memory>

#include <grpcpp/server_context.h>
#include <grpcpp/support/async_stream.h>

#include "server/runtime.h"

namespace mechc::server {

// A method of a service, as one completion queue serves it.
struct Door {
  Runtime& runtime;
  RawService& service;
  int method;  // Its index.
  grpc::ServerCompletionQueue& queue;
};

// A call as gRPC sees it, from waiting for it to arrive to its reply being sent. Only the thread of
// its queue acts on it.
class Stream {
 public:
  using Clock = std::chrono::steady_clock;

  // What comes out of the completion queue.
  struct Event {
    enum Kind { kArrival, kRequestRead, kJobDone, kWritten, kReplySent, kClosed };

    Stream& stream;
    Kind kind;
  };

  explicit Stream(const Door& door);
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  virtual ~Stream() = default;

  // Another that waits at the same door.
  virtual std::unique_ptr<Stream> Successor() const = 0;

  // Takes an event, and says whether it was the last.
  bool Note(Event::Kind event, bool ok);

  // Called several times a second. It ends a call whose caller has been too long in sending the
  // request or in taking the reply.
  void Tend(Clock::time_point now);

 protected:
  // The request has come. This or one of the next three must at last call Send.
  virtual void Start() = 0;
  virtual void OnJobDone() {}
  virtual void OnCallerLeft() {}
  virtual void OnRound() {}

  // The reply is sent only if all is OK.
  void Send(const grpc::Status& status, const grpc::ByteBuffer& reply = {});
  // One of many replies. False if the last is still on its way.
  bool TryWrite(const grpc::ByteBuffer& reply);

  const Door door_;
  grpc::ServerContext context_;
  grpc::ByteBuffer request_;
  Clock::time_point start_of_stage_;
  std::atomic<bool> has_caller_left_ = false;
  Event job_event_{*this, Event::kJobDone};

 private:
  enum class Stage { kAwaited, kReading, kWorking, kSending, kOver };

  void* Expect(Event& event);
  void Enter(Stage stage);
  void NoteRequest(bool has_come);

  Event arrival_event_{*this, Event::kArrival};
  Event request_event_{*this, Event::kRequestRead};
  Event write_event_{*this, Event::kWritten};
  Event reply_event_{*this, Event::kReplySent};
  Event close_event_{*this, Event::kClosed};
  int events_to_come_ = 0;  // From gRPC. A job is awaited by the stage.
  Stage stage_ = Stage::kAwaited;
  bool is_writing_ = false;
  grpc::ServerAsyncReaderWriter<grpc::ByteBuffer, grpc::ByteBuffer> stream_{&context_};
};

}  // namespace mechc::server

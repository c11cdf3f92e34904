// The state machine of one gRPC call on a completion queue: it waits for the call to arrive, reads
// the request, lets a subclass do the work, and sends the reply. A subclass may read more requests,
// and write more replies, while it works.
#pragma once

#include <atomic>
#include <chrono>
#include <list>
#include <memory>
#include <optional>

#include <grpcpp/server_context.h>
#include <grpcpp/support/async_stream.h>

#include "server/transport/runtime.h"

namespace mechc::server {

// One method of a service, on one completion queue.
struct ServedMethod {
  Runtime& runtime;
  RawService& service;
  int index;  // The method's index in the service.
  grpc::ServerCompletionQueue& queue;

  const google::protobuf::MethodDescriptor& descriptor() const {
    return *service.descriptor().method(index);
  }
  bool IsStreamed() const { return descriptor().server_streaming(); }
};

// Only the thread of a stream's completion queue may call its functions.
class Stream {
 public:
  using Clock = std::chrono::steady_clock;

  // Each tag that a stream puts on the completion queue points to one of these.
  struct Event {
    enum Kind { kArrival, kRequestRead, kJobDone, kWritten, kReplySent, kClosed };

    Stream& stream;
    Kind kind;
  };

  explicit Stream(const ServedMethod& method);
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  virtual ~Stream() = default;

  // Returns a new stream that waits for the next call to the same method.
  virtual std::unique_ptr<Stream> NewForSameMethod() const = 0;

  // Returns true if this was the stream's last event, so that the stream can be destroyed.
  bool HandleEvent(Event::Kind event, bool ok);

  // The queue's thread calls this several times a second. It ends a call whose caller is too slow
  // to send the request or to read the reply, and calls OnTick for a call that is being worked on.
  void Tick(Clock::time_point now);

 protected:
  // Start is called when the request has arrived. One of these four must call Send in the end.
  virtual void Start() = 0;
  virtual void OnJobDone() {}
  virtual void OnCallerLeft() {}
  virtual void OnTick() {}
  // This is called in place of Start if the caller sends no request. It must call Send.
  virtual void OnNoRequest();

  // Reads one more request into `request_`. OnAnotherRequest is then called, unless Send is first.
  void ReadAnother();
  virtual void OnAnotherRequest(bool /*has_arrived*/) {}
  // This is called when gRPC has taken a reply that was given to Write, unless Send is first.
  virtual void OnReplyTaken() {}
  // Whether a caller that has taken nothing for this long should be given up.
  bool IsReaderStalled(Clock::duration waited) const;

  // Ends the call, after all that was given to Write. The reply is sent only if there is one, and
  // the status is OK.
  void Send(const grpc::Status& status, const grpc::ByteBuffer& reply = {});
  // Writes one reply of a stream of many, as soon as the earlier ones have been written.
  void Write(const grpc::ByteBuffer& reply);
  bool is_writing() const { return !unwritten_.empty(); }
  const std::list<grpc::ByteBuffer>& unwritten() const { return unwritten_; }

  const ServedMethod method_;
  grpc::ServerContext context_;
  grpc::ByteBuffer request_;
  Clock::time_point start_of_stage_;
  std::atomic<bool> has_caller_left_ = false;
  Event job_event_{*this, Event::kJobDone};

 private:
  enum class Stage { kAwaited, kReading, kWorking, kSending, kOver };

  struct Closing {
    grpc::Status status;
    grpc::ByteBuffer reply;
  };

  void* Expect(Event& event);
  void Enter(Stage stage);
  void OnWritten(bool ok);
  void End(const grpc::Status& status, const grpc::ByteBuffer& reply);

  Event arrival_event_{*this, Event::kArrival};
  Event request_event_{*this, Event::kRequestRead};
  Event write_event_{*this, Event::kWritten};
  Event reply_event_{*this, Event::kReplySent};
  Event close_event_{*this, Event::kClosed};
  int events_to_come_ = 0;  // Counts only gRPC's events, and not kJobDone.
  Stage stage_ = Stage::kAwaited;
  std::list<grpc::ByteBuffer> unwritten_;  // gRPC is writing the first of these.
  std::optional<Closing> ending_;          // What Send was given, if it has to wait for those.
  size_t bytes_taken_ = 0;                 // Counts from when the caller's time last began again.
  bool has_lost_a_write_ = false;
  grpc::ServerAsyncReaderWriter<grpc::ByteBuffer, grpc::ByteBuffer> stream_{&context_};
};

}  // namespace mechc::server

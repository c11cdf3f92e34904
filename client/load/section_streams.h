// Sends a driver's sections through StreamSections, one to a message, with a stream on each
// channel.
//
// A stream takes sections for a second, and is then replaced. So each section has a deadline, as a
// call has, and a balancing channel spreads the streams over its replicas.
#pragma once

#include <condition_variable>
#include <list>
#include <memory>
#include <mutex>
#include <vector>

#include <grpcpp/completion_queue.h>
#include <grpcpp/generic/generic_stub.h>

#include "client/load/call.h"

namespace mechc::load {

using Stub = grpc::TemplatedGenericStub<google::protobuf::Message, grpc::ByteBuffer>;
using Calls = std::vector<std::unique_ptr<Call>>;

// One thread may send while another handles the events.
class SectionStreams {
 public:
  SectionStreams(grpc::CompletionQueue& queue, double timeout_s);
  ~SectionStreams();

  void Send(Stub& stub, const std::string& path, std::unique_ptr<Call> call);

  // Returns the calls that this event has ended.
  Calls Handle(const Event& event, bool ok);

  // Ends each stream once its sections are answered.
  void Close();
  bool AreOver();
  void WaitUntilOver();

 private:
  grpc::CompletionQueue& queue_;
  double timeout_s_;
  std::mutex mutex_;
  std::condition_variable are_over_;
  std::list<SectionStream> streams_;
};

}  // namespace mechc::load

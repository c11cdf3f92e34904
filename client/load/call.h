// One call of a load test, and the judging of its answer. A section in a stream counts as a call.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include <grpcpp/client_context.h>

#include "client/load/tally.h"

namespace mechc::load {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

class SectionStream;
struct Call;

// Each tag on a driver's completion queue points to one of these.
struct Event {
  enum Kind { kCallEnded, kWritten, kRead, kStreamEnded };

  Kind kind;
  Call* call = nullptr;             // It is set for kCallEnded.
  SectionStream* stream = nullptr;  // It is set for the others.
};

struct Call {
  // Returns the outcome. If that is not good, `example` says why.
  Outcome Judge(std::string& example);

  Event ended{Event::kCallEnded, this};
  Clock::time_point due;
  google::protobuf::Arena arena;
  TestCase test;
  std::optional<grpc::ClientContext> context;  // A section in a stream has none.
  grpc::ByteBuffer reply;
  grpc::Status status;
};

}  // namespace mechc::load

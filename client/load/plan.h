// The settings of one load test.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <grpcpp/channel.h>

#include "client/load/workload.h"

namespace mechc::load {

// A run ends after its duration or its number of calls, whichever is first.
struct Plan {
  std::vector<std::shared_ptr<grpc::Channel>> channels;
  Mix mix;
  uint32_t seed = 0;
  int concurrency = 0;         // The most calls in flight.
  std::optional<double> rate;  // Calls a second. If unset, a call is sent when one ends.
  double warm_up_s = 0;        // The warm-up comes first, and its calls are not counted.
  double duration_s = 0;
  int64_t calls = 0;
  double timeout_s = 0;
};

}  // namespace mechc::load

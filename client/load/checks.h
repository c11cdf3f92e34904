// Checks a load test's replies, by formulas that share no code with the service.
#pragma once

#include <optional>
#include <string>

#include <grpcpp/support/byte_buffer.h>
#include <grpcpp/support/status.h>

#include "client/load/workload.h"

namespace mechc::load {

// Returns what is wrong with the answer, if anything. The status's code must be the expected one.
std::optional<std::string> FaultIn(const grpc::Status& status, grpc::ByteBuffer& reply,
                                   const TestCase& test);

}  // namespace mechc::load

// Reads the details of a gRPC status that the server sent.
#pragma once

#include <grpcpp/support/status.h>

#include "mechc/v1/rejection.pb.h"

namespace mechc {

// Returns the Rejection among the status's details, or an empty one.
v1::Rejection RejectionIn(const grpc::Status& status);

// Returns the reason in the status's ErrorInfo, or an empty string.
std::string ReasonIn(const grpc::Status& status);

// Returns the name of the status's code, such as "DEADLINE_EXCEEDED".
std::string CodeName(const grpc::Status& status);

}  // namespace mechc

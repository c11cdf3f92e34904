#pragma once

#include <grpcpp/support/status.h>

#include "mechc/v1/rejection.pb.h"

namespace mechc {

// The Rejection among a status's details, or an empty one.
v1::Rejection RejectionIn(const grpc::Status& status);

// The reason in its ErrorInfo, or nothing.
std::string ReasonIn(const grpc::Status& status);

// The name of its code, such as "DEADLINE_EXCEEDED".
std::string CodeName(const grpc::Status& status);

}  // namespace mechc

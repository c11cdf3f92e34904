#pragma once

#include <grpcpp/completion_queue.h>

#include "server/runtime.h"

namespace mechc::server {

// Takes calls from one completion queue until the gRPC server is shut down and the last has ended.
void ServeQueue(Runtime& runtime, grpc::ServerCompletionQueue& queue);

}  // namespace mechc::server

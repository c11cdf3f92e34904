#pragma once

#include <thread>

#include <grpcpp/completion_queue.h>

#include "server/runtime.h"

// Each thread runs until its server has stopped and the last call on its queue has ended.
// gRPC is asked for the first calls before the thread starts, and so before the Intake can close.
namespace mechc::server {

// GeometryService and health.
std::jthread ServeApi(Runtime& runtime, RawService& health, grpc::ServerCompletionQueue& queue);

// Health alone.
std::jthread ServeProbes(Runtime& runtime, RawService& health, grpc::ServerCompletionQueue& queue);

}  // namespace mechc::server

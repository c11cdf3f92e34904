// Starts the RPC threads, each of which serves one completion queue.
//
// A thread runs until its server has stopped and the last call on its queue has ended. gRPC is
// asked for the first calls before the thread starts, and so before the AcceptGate can close.
#pragma once

#include <thread>

#include <grpcpp/completion_queue.h>

#include "server/rpc.h"
#include "server/transport/runtime.h"

namespace mechc::server {

// Serves these methods of GeometryService, and health. `api` must outlive the thread.
std::jthread ServeApi(const Api& api, Runtime& runtime, RawService& health,
                      grpc::ServerCompletionQueue& queue);

// Serves only health.
std::jthread ServeProbes(Runtime& runtime, RawService& health, grpc::ServerCompletionQueue& queue);

}  // namespace mechc::server

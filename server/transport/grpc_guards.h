// Guards against two faults of gRPC 1.51 that no setting fixes. grpc_guards.cc defines the two C
// functions that gRPC calls at those places, so that gRPC calls ours in place of the libraries'.
// - Once accept4 finds no free file descriptor, gRPC never accepts a connection again.
// - gRPC inflates a whole compressed request, which may be gigabytes, before it checks the size.
#pragma once

#include <cstddef>

namespace mechc::server {

// Call this before any other use of gRPC.
void InitGrpcWithGuards(size_t max_request_bytes);

}  // namespace mechc::server

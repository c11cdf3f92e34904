#pragma once

#include <cstddef>

// gRPC 1.51 has two faults that no setting mends, so this program defines the two C functions that
// it calls at those places:
// - Once accept4 finds no free descriptor, gRPC never listens again.
// - It inflates a compressed request whole, which may be gigabytes, before it looks at the size.
namespace mechc::server {

// Call it before gRPC starts.
void GuardGrpc(size_t max_request_bytes);

}  // namespace mechc::server

#pragma once

#include "worker/query/body.h"

// The kernel allows an edge with material on two sides that meet only there. No printer can make
// it.
namespace mechc::worker {

// Throws Rejected, naming the latest step that made a face at such an edge.
void RejectPinches(const Body& body);

}  // namespace mechc::worker

#pragma once

#include "worker/query/body.h"

// Finds a size that works when the kernel cannot make a blend or a shell at the size asked for.
namespace mechc::worker {

// Changes a copy of a body by a size, or throws.
using Attempt = std::function<Body(const Body& copy, double size)>;

// The words that a rejection uses for this operation.
struct Purpose {
  std::string_view task;     // This is a phrase such as "fillet these edges".
  std::string_view way_out;  // This says what to do if no size works.
};

// Returns the attempt at this size. If that fails, it rejects `path` with the largest size that a
// short search saw work.
Body AtSizeOrReject(const Body& body, double size, const std::string& path, Purpose purpose,
                    const Attempt& attempt);

}  // namespace mechc::worker

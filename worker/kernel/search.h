#pragma once

#include "worker/query/body.h"

// Finds a size that works when a blend, a shell or a draft cannot be made at the size asked for.
namespace mechc::worker {

// Changes a copy of a body by a size, or throws.
using Attempt = std::function<Body(const Body& copy, double size)>;

// The words that a rejection uses for this operation.
struct Purpose {
  std::string_view task;     // This is a phrase such as "fillet these edges".
  std::string_view way_out;  // This says what to do if no size works.
};

// Rejects `path` with the largest size that a short search saw work, of the same sign and no larger
// than `ceiling`. The size is an angle if the path ends in _deg.
[[noreturn]] void RejectSize(double size, double ceiling, const std::string& path, Purpose purpose,
                             const std::function<bool(double size)>& works);

// Returns the attempt at this size, or else rejects it as RejectSize does.
Body AtSizeOrReject(const Body& body, double size, const std::string& path, Purpose purpose,
                    const Attempt& attempt);

}  // namespace mechc::worker

#pragma once

#include "worker/query/body.h"

namespace mechc::worker {

// Changes a copy of a body by a size, or throws.
using Attempt = std::function<Body(const Body& copy, double size)>;

// For the sentence.
struct Purpose {
  std::string_view task;     // Such as "fillet these edges".
  std::string_view way_out;  // What to do if no size works.
};

// The attempt at this size. If that fails, throws a Refusal of `path` with the largest size that a
// short search saw work.
Body AtSizeOrRefuse(const Body& body, double size, const std::string& path, Purpose purpose,
                    const Attempt& attempt);

}  // namespace mechc::worker

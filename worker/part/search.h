#pragma once

#include "worker/part/body.h"

namespace mechc::worker {

// Changes a copy of a body by a size, or throws.
using Attempt = std::function<Body(const Body& copy, double size)>;

// The attempt at this size. If that fails, throws a Refusal of `path` with the largest size that a
// short search saw work. `purpose` is such as "for the fillet to be made".
Body AtSizeOrRefuse(const Body& body, double size, const std::string& path,
                    std::string_view purpose, const Attempt& attempt);

}  // namespace mechc::worker

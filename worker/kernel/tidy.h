#pragma once

#include "worker/query/body.h"

// Joins faces of one surface, and edges of one curve.
namespace mechc::worker {

// Returns nothing if there are none to join. Throws Unsound.
std::optional<Body> Tidied(const Body& body);

}  // namespace mechc::worker

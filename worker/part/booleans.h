#pragma once

#include "worker/part/body.h"

// Each checks its result, which may be empty, and throws Unsound if it can get no sound one.
namespace mechc::worker {

Body United(const Body& body, const std::vector<Body>& others);
Body Intersected(const Body& body, const Body& other);

// Sets `idle` to the place of the first tool that removes nothing, if there is one.
Body Less(const Body& body, const std::vector<Body>& tools, std::optional<size_t>& idle);

// The solids that lie in both, unchecked.
TopoDS_Shape Common(const Shapes& some, const Shapes& others);

}  // namespace mechc::worker

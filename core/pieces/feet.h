#pragma once

#include "core/pieces/joint.h"

// The feet of a frame's supported nodes. Each function takes the ports of every node.
namespace mechc::pieces {

// Adds a foot after the sockets of each supported node, if it has a side that no member leaves
// toward. Rejects a `mount` that is not such a side.
void AddFeet(const frame::Model& model, std::vector<std::vector<Port>>& ports,
             Rejection& rejection);

// Sets the feet that look one way equally far out from their nodes, so that they meet one floor or
// wall. That is far enough for all the rest of the frame to clear it.
void LevelFeet(const frame::Model& model, std::vector<std::vector<Port>>& ports);

// Returns how far the ports reach from the world's origin along a unit vector.
double ReachOfPorts(const std::vector<std::vector<Port>>& ports, Xyz way);

}  // namespace mechc::pieces

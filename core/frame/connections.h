#pragma once

#include "core/frame/model.h"

// Checks how a frame's members are joined.
namespace mechc::frame {

// Nodes that are nearer than this are in one place.
inline constexpr double kSamePlaceMm = 0.001;

// Rejects a member of no length, one that is given twice, and two nodes in one place. If there are
// none, it rejects each part of the frame that is not joined to its largest part.
void CheckConnections(const Model& model, Rejection& rejection);

}  // namespace mechc::frame

#pragma once

#include "worker/flat/recipe.h"

// Reads a fillet or a chamfer of a plain prism's upright edges as a cut of its corners.
namespace mechc::worker::flat {

// The body must be one convex prism with straight sides, which the blend leaves some of. Otherwise
// this throws Declined.
Shape CornersOf(const part::Blend& blend, const Recipe& body, const gp_Dir& upright);

}  // namespace mechc::worker::flat

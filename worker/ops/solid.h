#pragma once

#include "worker/query/body.h"

// Builds the shape of a Solid step. combine.cc then combines it with the step's body.
namespace mechc::worker {

// Returns the shape, placed and turned.
Body BuildSolid(const part::Step& step, const std::vector<part::Sketch>& sketches);

}  // namespace mechc::worker

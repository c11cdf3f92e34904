#pragma once

#include "worker/query/body.h"

namespace mechc::worker {

// The feature's own solid at its position, before any modifier.
Body BuildFeature(const part::Feature& feature, const std::vector<part::Sketch>& sketches);

}  // namespace mechc::worker

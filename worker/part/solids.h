#pragma once

#include "worker/part/body.h"

namespace mechc::worker {

// The feature's own solid at its position, before any modifier.
Body BuildFeature(const part::Feature& feature, const std::vector<part::Sketch>& sketches);

// Whether the kernel finds faces that pass through each other. It is slow, and needs a valid shape.
bool CrossesItself(const TopoDS_Shape& shape);

}  // namespace mechc::worker

#pragma once

#include <TopoDS_Shape.hxx>

// These are the kernel's own checks of a shape, arranged to stay quick on faces with many holes.
namespace mechc::worker {

bool IsValid(const TopoDS_Shape& solid);

// Returns whether faces pass through each other. It is slow, and needs a valid shape.
bool CrossesItself(const TopoDS_Shape& shape);

}  // namespace mechc::worker

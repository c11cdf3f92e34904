#pragma once

#include <TopoDS_Shape.hxx>

// The kernel's own checks.
namespace mechc::worker {

bool IsValid(const TopoDS_Shape& solid);

// Whether faces pass through each other. It is slow, and needs a valid shape.
bool CrossesItself(const TopoDS_Shape& shape);

}  // namespace mechc::worker

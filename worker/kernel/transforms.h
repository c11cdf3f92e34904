#pragma once

#include <TopoDS_Shape.hxx>
#include <gp_Trsf.hxx>

#include "core/history/tasks.h"

// Turns a history's vectors, frames and copies into the kernel's own.
namespace mechc::worker {

inline gp_XYZ ToXyz(part::Xyz value) { return {value.x, value.y, value.z}; }
inline gp_XYZ ToXyz(const part::Vector& vector) { return ToXyz(part::ValueOf(vector)); }

gp_Trsf TurnsOf(const part::Frame& frame);

// Returns the transform from the original to this instance. It is a reflection after a mirror.
gp_Trsf TransformOf(const part::Instance& instance);

// The result may share its geometry with the shape.
TopoDS_Shape Transformed(const TopoDS_Shape& shape, const gp_Trsf& transform);

}  // namespace mechc::worker

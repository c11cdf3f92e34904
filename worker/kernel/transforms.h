#pragma once

#include <TopoDS_Shape.hxx>
#include <gp_Trsf.hxx>

#include "core/history/tasks.h"

// Turns a history's vectors, frames and copies into the kernel's own.
namespace mechc::worker {

inline gp_XYZ ToXyz(part::Xyz value) { return {value.x, value.y, value.z}; }
inline gp_XYZ ToXyz(const part::Vector& vector) { return ToXyz(part::ValueOf(vector)); }

inline part::Vector ConstantsOf(const gp_XYZ& value) {
  return {part::Number::Constant(value.X()), part::Number::Constant(value.Y()),
          part::Number::Constant(value.Z())};
}

gp_Trsf Shift(const gp_XYZ& offset);
gp_Trsf Rotation(const gp_Ax1& axis, double radians);

// Returns the transform that takes the world's axes to these.
gp_Trsf PlacementOf(const part::Axes& axes);

gp_Trsf TurnsOf(const part::Frame& frame);

// Returns the transform from the original to this instance. It is a reflection after a mirror.
gp_Trsf TransformOf(const part::Instance& instance);

// The result shares nothing with the shape.
TopoDS_Shape MovedCopy(const TopoDS_Shape& shape, const gp_Trsf& transform);

// The result may share its geometry with the shape.
TopoDS_Shape Transformed(const TopoDS_Shape& shape, const gp_Trsf& transform);

}  // namespace mechc::worker

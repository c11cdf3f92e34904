#include "worker/kernel/transforms.h"

#include <BRepBuilderAPI_Transform.hxx>
#include <gp_Ax1.hxx>
#include <gp_Ax3.hxx>

namespace mechc::worker {
namespace {

using part::Repeat;

gp_Trsf Turning(const part::Vector& about, const part::Vector& axis, double angle_deg) {
  return Rotation(gp_Ax1(ToXyz(about), ToXyz(axis)), Radians(std::remainder(angle_deg, 360)));
}

// Gives the transform of one copy, for each layout of a Repeat.
struct CopyTransform {
  gp_Trsf operator()(const Repeat::Linear& row) const {
    return Shift(ToXyz(frame.z).Normalized() * (number * row.spacing.value));
  }
  gp_Trsf operator()(const Repeat::Circular& ring) const {
    return Turning(frame.origin, frame.z, number * ring.step_deg.value);
  }
  gp_Trsf operator()(const Repeat::Offsets& list) const {
    return Shift(ToXyz(list.offsets.at(number - 1)));
  }
  gp_Trsf operator()(const Repeat::Reflection& /*mirror*/) const {
    const part::Axes plane = AxesOf(frame);
    gp_Trsf reflection;
    reflection.SetMirror(gp_Ax2(ToXyz(plane.origin), ToXyz(plane.z)));
    return reflection;
  }

  const part::Frame& frame;
  int number;
};

}  // namespace

gp_Trsf Shift(const gp_XYZ& offset) {
  gp_Trsf shift;
  shift.SetTranslation(gp_Vec(offset));
  return shift;
}

gp_Trsf Rotation(const gp_Ax1& axis, double radians) {
  gp_Trsf rotation;
  rotation.SetRotation(axis, radians);
  return rotation;
}

gp_Trsf PlacementOf(const part::Axes& axes) {
  gp_Trsf move;
  move.SetDisplacement(gp::XOY(), gp_Ax3(ToXyz(axes.origin), ToXyz(axes.z), ToXyz(axes.x)));
  return move;
}

gp_Trsf TurnsOf(const part::Frame& frame) {
  gp_Trsf all;
  for (const part::Turn& turn : frame.turns)
    all.PreMultiply(Turning(turn.about, turn.axis, turn.angle_deg.value));
  return all;
}

gp_Trsf TransformOf(const part::Instance& instance) {
  gp_Trsf all;
  for (const auto& [step, number] : instance) {
    all = std::visit(CopyTransform{step->frame, number}, std::get<Repeat>(step->operation).layout) *
          all;
  }
  return all;
}

TopoDS_Shape MovedCopy(const TopoDS_Shape& shape, const gp_Trsf& transform) {
  return BRepBuilderAPI_Transform(shape, transform, /*Copy=*/true);
}

TopoDS_Shape Transformed(const TopoDS_Shape& shape, const gp_Trsf& transform) {
  return BRepBuilderAPI_Transform(shape, transform);
}

}  // namespace mechc::worker

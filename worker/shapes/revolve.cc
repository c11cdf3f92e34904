// Sweeps a sketch about an axis.

#include <BRepPrimAPI_MakeRevol.hxx>
#include <fmt/format.h>

#include "worker/io/notices.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/transforms.h"
#include "worker/shapes/solid.h"
#include "worker/sketch/profile.h"

namespace mechc::worker {

Body Build(const part::Revolve& revolve, const Site& site) {
  const part::Sketch& sketch = site.sketch(revolve.sketch);
  const part::Axes plane = AxesOf(sketch.plane);
  if (!ValueOf(revolve.axis).IsNormalTo(plane.z)) {
    throw Rejected(site.Path("axis"), Reason::kBadValue,
                   fmt::format("is {}, which is not parallel to the sketch's face; that looks {}",
                               DirectionInWords(revolve.axis), DirectionInWords(sketch.up)));
  }
  const part::Xyz outward = plane.z.Cross(ValueOf(revolve.axis)).Unit();
  const Point across{outward.Dot(plane.x), outward.Dot(plane.y)};
  Profile profile = ProfileOf(sketch, site.step, site.model, across);
  const auto faces = [&] { return MovedCopy(profile.Flat(), site.PlaneOf(sketch)); };
  const gp_Pnt position(ToXyz(site.step.frame.origin));
  const auto [least, most] = Span(faces(), gp_Ax1(position, ToXyz(outward)));
  if (least < -kSameMm && most > kSameMm) {
    throw Rejected(site.Path("profile"), Reason::kCrossesItself,
                   fmt::format("runs from a distance = {:g} to {:g}, but must stay on one side of "
                               "the axis",
                               least, most));
  }
  // The kernel sweeps an arc into a true torus only if its angles count from straight outward.
  if (least + most < 0) profile = ProfileOf(sketch, site.step, site.model, -across);
  const gp_Ax1 axis(position, ToXyz(revolve.axis));
  const double radians = Radians(revolve.angle_deg.value);
  Body body = Turned(BRepPrimAPI_MakeRevol(faces(), axis, radians), site);
  const auto name = [&](const std::vector<Landmark>& landmarks, double share) {
    NameAtLandmarks(body, site.step, landmarks,
                    site.Turning() * Rotation(axis, share * radians) * site.PlaneOf(sketch));
  };
  if (std::abs(radians) < 2 * M_PI - part::kParallelAngle) {
    name(profile.Caps("start"), 0);
    name(profile.Caps("end"), 1);
  }
  name(profile.Sides(), 0.5);
  return body;
}

}  // namespace mechc::worker

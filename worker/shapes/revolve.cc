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
  const auto faces = [&](std::optional<Point> zero) {
    const Profile profile = ProfileOf(sketch, site.step, site.model, zero);
    return MovedCopy(Together({profile.begin(), profile.end()}), site.PlaneOf(sketch));
  };
  const gp_Pnt position(ToXyz(site.step.frame.origin));
  const TopoDS_Shape toward = faces(across);
  const auto [least, most] = Span(toward, gp_Ax1(position, ToXyz(outward)));
  if (least < -kSameMm && most > kSameMm) {
    throw Rejected(site.Path("profile"), Reason::kCrossesItself,
                   fmt::format("runs from a distance = {:g} to {:g}, but must stay on one side of "
                               "the axis",
                               least, most));
  }
  // The kernel sweeps an arc into a true torus only if its angles count from straight outward.
  return Turned(BRepPrimAPI_MakeRevol(least + most < 0 ? faces(-across) : toward,
                                      gp_Ax1(position, ToXyz(revolve.axis)),
                                      Radians(revolve.angle_deg.value)),
                site);
}

}  // namespace mechc::worker

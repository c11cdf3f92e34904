// Places a threaded rod, as a screw or as the tool that taps a hole.

#include <algorithm>

#include "core/history/ids.h"
#include "worker/kernel/threaded_rod.h"
#include "worker/kernel/transforms.h"
#include "worker/naming/roles.h"
#include "worker/shapes/solid.h"

namespace mechc::worker {
namespace {

// An end of a tapped hole is open if no material lies just beyond its rim.
bool IsOpenAt(double z, double radius, const gp_Trsf& to_world, const Body& target) {
  return std::ranges::none_of(std::array{10, 130, 250}, [&](double angle_deg) {
    const Point rim = Direction(angle_deg) * radius;
    return Holds(target.shape(), gp_Pnt(rim.x, rim.y, z).Transformed(to_world));
  });
}

}  // namespace

Body Build(const part::Thread& thread, const Site& site) {
  const gp_Dir axis = ToXyz(thread.axis);
  const gp_Dir crest = axis.IsParallel(gp::DX(), part::kParallelAngle) ? gp::DY() : gp::DX();
  gp_Trsf place;
  place.SetDisplacement(gp::XOY(), gp_Ax3(ToXyz(site.step.frame.origin), axis, crest));
  gp_Trsf hand;
  if (thread.is_left_handed) hand.SetMirror(gp::ZOX());
  const gp_Trsf to_world = site.Turning() * place * hand;

  const bool taps = site.boolean() == part::Boolean::kCut;
  RodSizes rod{thread.diameter.value / 2 + thread.clearance.value * (taps ? 1 : -1),
               thread.pitch.value, thread.length.value, taps ? 0 : thread.lead_in.value};
  for (const size_t end : {0, 1}) {
    const double z = end == 0 ? -part::kLeastSizeMm : rod.length + part::kLeastSizeMm;
    if (taps && thread.lead_in.value > 0 && IsOpenAt(z, rod.major_radius, to_world, site.target()))
      rod.flares.at(end) = thread.lead_in.value;
  }
  Body body(ThreadedRod(rod), site.step);
  // The other faces are named from the start, so that they keep their ids in a longer thread.
  NameAtLandmarks(body, site.step, {{gp::Origin(), "start"}}, {});
  const auto is_end = [&](const TopoDS_Face& face) {
    return LiesIn(face, gp_Ax1({0, 0, rod.length}, gp::DZ()));
  };
  NameTheRest(body, site.step);
  for (const TopoDS_Face& face : FacesOf(body.shape())) {
    if (is_end(face)) body.EditLineage(face).ids = {part::FaceId(site.step, "end")};
  }
  return body.Copy(to_world);
}

}  // namespace mechc::worker

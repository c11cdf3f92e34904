// The kind of solid that sweeps a sketch about an axis.

#include <fmt/format.h>

#include "core/intent/kinds/kinds.h"

namespace mechc::part {
namespace {

void RejectAxis(const Sketch& sketch, const Vector& axis, Params& params) {
  std::vector<std::string> ways;
  for (int index = 0; index < 3; ++index) {
    const WorldAxis way{index};
    if (ValueOf(way.AsVector()).IsNormalTo(ValueOf(sketch.plane.z))) ways.push_back(way.Name());
  }
  params.Reject(
      "axis", Reason::kBadValue,
      fmt::format(
          "is {}, which is {} the sketch's plane; {}{}, or put the sketch on another plane",
          DirectionInWords(axis),
          ValueOf(axis).IsParallelTo(ValueOf(sketch.plane.z)) ? "normal to" : "not parallel to",
          ways.empty() ? "give an axis that is" : "choose from ", fmt::join(ways, ", ")),
      ways);
}

// The worker checks what depends on a face, or on an outline that only it can make.
void CheckAxis(const Sketch& sketch, const Vector& axis, Params& params) {
  if (sketch.on) return;
  const Axes plane = AxesOf(sketch.plane);
  if (!ValueOf(axis).IsNormalTo(plane.z)) return RejectAxis(sketch, axis, params);
  if (sketch.contours.empty() || sketch.grow.value != 0) return;
  // This measures the outline across the axis, in the direction that is nearer to +u or +v.
  Xyz across = plane.z.Cross(ValueOf(axis)).Unit();
  if (across.Dot(plane.x + plane.y) < 0) across = across * -1;
  const double angle_deg = Degrees(std::atan2(across.Dot(plane.y), across.Dot(plane.x)));
  const double start = across.Dot(plane.origin);
  const Box bounds = Bounds(WithChords(Placed(sketch.contours.front(), {start, 0}, -angle_deg)));
  if (bounds.min.x >= -kToleranceMm || bounds.max.x <= kToleranceMm) return;
  const char* measure = start != 0                     ? "a distance"
                        : across.IsParallelTo(plane.x) ? "u"
                        : across.IsParallelTo(plane.y) ? "v"
                                                       : "a distance";
  params.Reject("profile", Reason::kCrossesItself,
                fmt::format("runs from {} = {:g} to {:g}, but must stay on one side of the axis",
                            measure, bounds.min.x, bounds.max.x));
}

Solid::Shape ReadRevolve(Params& params, Draft& draft, Boolean /*boolean*/) {
  const auto place = draft.sketches.UseProfile(params.Raw("profile"), params.Path("profile"));
  Revolve revolve{place.value_or(0), params.Direction("axis"), params.Figure("angle_deg")};
  if (place && params.IsSound()) CheckAxis(draft.sketches.used()[*place], revolve.axis, params);
  return revolve;
}

}  // namespace

StepKind RevolveKind() {
  return {
      {"revolve",
       "A revolve sweeps a sketch about an axis through the world's origin. The sketch must not "
       "cross that axis.",
       {{"profile", "This is the sketch that is swept.", Param::kProfile},
        {"axis", "The axis runs this way, which must be parallel to the sketch's plane.",
         Param::kDirection},
        Angle("angle_deg", "The sketch is swept this many degrees, right-handed about the axis.",
              0.001, 360)
            .Or(360.0)}},
      ReadSolid<ReadRevolve>};
}

}  // namespace mechc::part

// The kind of solid that carries a sketch along a path.

#include "core/intent/kinds/kinds.h"

namespace mechc::part {
namespace {

Sweep::Polyline ReadPolyline(Params& params) {
  Sweep::Polyline line{{}, params.Figure("bend_radius")};
  for (const Value& point :
       params.Items("points", "a list of [x, y, z]", "points", Between(2, kMostSweepPoints))) {
    const size_t i = line.points.size();
    line.points.push_back(params.PointAt(point, Item(params.Path("points"), i)));
    if (i == 0 || !params.IsSound()) continue;
    const Xyz leg = ValueOf(line.points[i]) - ValueOf(line.points[i - 1]);
    const Xyz before = i > 1 ? ValueOf(line.points[i - 1]) - ValueOf(line.points[i - 2]) : leg;
    if (leg.Length() < kLeastSizeMm) {
      params.Reject(Item("points", i), Reason::kConflict, "repeats the point before it");
    } else if (leg.IsParallelTo(before) && leg.Dot(before) < 0) {
      params.Reject(Item("points", i), Reason::kCrossesItself,
                    "turns straight back along the path");
    }
  }
  return line;
}

Sweep::Helix ReadHelix(Params& outer) {
  std::optional<Params> params =
      outer.ObjectAt(outer.Raw("helix"), outer.Path("helix"), HelixObject(),
                     R"({"radius": ..., "pitch": ..., "turns": ...})");
  if (!params) return {};
  return {params->Figure("radius"), params->Figure("pitch"), params->Figure("turns"),
          params->Flag("left_handed")};
}

Sweep::AlongSketch ReadSpineSketch(Params& params, Draft& draft) {
  if (params.Raw("path").If<List>() != nullptr) {
    params.Reject("path", Reason::kBadValue,
                  "is a list but must be a sketch; give a list of [x, y, z] as points");
    return {};
  }
  const auto place = draft.sketches.UseSpine(params.Raw("path"), params.Path("path"));
  if (place && !std::holds_alternative<PathFigure>(draft.sketches.used()[*place].figure))
    params.Reject("path", Reason::kBadValue, "must be a sketch of the kind path");
  return {place.value_or(0)};
}

Solid::Shape ReadSweep(Params& params, Draft& draft, Boolean /*boolean*/) {
  const auto place = draft.sketches.Use(params.Raw("profile"), params.Path("profile"));
  if (place && draft.sketches.used()[*place].has_own_plane) {
    draft.warnings.push_back(Fault(params.Path("profile"), Reason::kUnusedParameter,
                                   "has a plane of its own, which a sweep does not use; the "
                                   "profile stands square to the path, with its origin on it"));
  }
  if (params.Has("points")) return Sweep{place.value_or(0), ReadPolyline(params)};
  params.Exclude({"bend_radius"}, "without points");
  if (params.Has("helix")) return Sweep{place.value_or(0), ReadHelix(params)};
  if (params.Has("path")) return Sweep{place.value_or(0), ReadSpineSketch(params, draft)};
  return Sweep{};
}

}  // namespace

const Kind& HelixObject() {
  static const Kind kind{
      "a helix",
      "This is a helix about z, which starts at [radius, 0, 0] and rises.",
      {Size("radius", "This is its radius, in mm."),
       Size("pitch", "It rises this many mm in each turn."),
       Count("turns", "It has this many turns.", {.min = 0.01, .max = kMostHelixTurns}),
       Flag("left_handed", "If true, it winds clockwise as seen from above.", false)}};
  return kind;
}

StepKind SweepKind() {
  return {
      {"sweep",
       "A sweep carries a sketch along a path, square to it and with the least twist. The "
       "sketch's origin rides the path. At the start, its v is as near to +z as it can be, or "
       "is +y on an upright path, and u, v and the way of travel are right-handed.",
       {{"profile", "This is the sketch that is swept. Its own plane is not used.", Param::kSketch},
        Param{"points", "The path runs straight from each of these to the next.", Param::kPoints}
            .Or(),
        Allowance("bend_radius",
                  "With points, each corner is bent to this radius in mm. With 0, it is mitred."),
        Param{"path", "The path is this sketch of the kind path, left open.", Param::kSketch}.Or(),
        Param{"helix", "The path is this helix.", Param::kHelix}.Or()},
       {"points", "path", "helix"}},
      ReadSolid<ReadSweep>};
}

}  // namespace mechc::part

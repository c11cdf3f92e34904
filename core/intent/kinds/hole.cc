// The kind of step that drills a hole.

#include <algorithm>

#include <fmt/format.h>

#include "core/intent/kinds/kinds.h"
#include "core/intent/screws.h"

namespace mechc::part {
namespace {

// Touch ignores the depth if through is the string "true". It takes true or 1 for a number, and
// then goes by the depth. Steps are no planner's form, so nothing settles the matter there.
void SettleThroughWithDepth(Params& params, Draft& draft) {
  const auto* text = params.Raw("through").If<std::string>();
  if (draft.has_steps) {
    params.Reject("depth", Reason::kConflict,
                  "excludes through, since a hole cannot both stop and go all the way; give one");
  } else if (text == nullptr || !SameName(Trimmed(*text), "true")) {
    params.Reject("depth", Reason::kConflict,
                  R"(excludes through, since Touch goes by the depth unless through is the string )"
                  R"("true"; give one)");
  } else {
    draft.warnings.push_back(Fault(params.Path("depth"), Reason::kUnusedParameter,
                                   "has no effect, since the hole goes through"));
  }
}

void ReadDepth(Params& params, Draft& draft, Hole& hole) {
  if (params.Flag("through")) {
    if (params.Has("depth")) SettleThroughWithDepth(params, draft);
    return;
  }
  hole.depth = params.FigureIfGiven("depth");
  if (params.IsSound() && !hole.depth)
    params.Reject("depth", Reason::kMissing, "is missing; give it, or set through to true");
}

void ReadCounterbore(Params& params, Hole& hole) {
  for (const char* name : {"counterbore_diameter", "counterbore_depth"}) {
    if (!params.Has(name)) params.Reject(name, Reason::kMissing, "is missing, for a counterbore");
  }
  const auto& [diameter, depth] = hole.counterbore.emplace(params.Figure("counterbore_diameter"),
                                                           params.Figure("counterbore_depth"));
  params.AtLeast("counterbore_diameter", diameter, hole.diameter.value + kLeastSizeMm,
                 "to be wider than the hole");
  if (!hole.depth) return;
  params.AtLeast("depth", *hole.depth, depth.value + kLeastSizeMm, "to pass the counterbore");
}

void ReadCountersink(Params& params, Hole& hole) {
  if (!params.Has("countersink_diameter")) {
    params.Reject("countersink_diameter", Reason::kMissing, "is missing, for a countersink");
  } else if (hole.counterbore) {
    params.Reject("countersink_diameter", Reason::kConflict, "excludes a counterbore; give one");
  }
  const Number diameter = params.Figure("countersink_diameter");
  hole.countersink.emplace(diameter, params.Figure("countersink_angle_deg"));
  params.AtLeast("countersink_diameter", diameter, hole.diameter.value + kLeastSizeMm,
                 "to be wider than the hole");
  if (!hole.depth) return;
  params.AtLeast("depth", *hole.depth, hole.MouthDepth() + kLeastSizeMm, "to pass the countersink");
}

// Returns the direction of the side that the hole enters from.
Vector ReadSide(Params& params, const Hole& hole) {
  const Vector axis = params.Direction("axis");
  if (params.Has("face")) {
    Vector face = params.Direction("face");
    if (params.IsSound() && params.Has("axis") && !ValueOf(face).IsParallelTo(ValueOf(axis))) {
      params.Reject("face", Reason::kConflict,
                    fmt::format("is {}, which is not on the axis {}", DirectionInWords(face),
                                DirectionInWords(axis)));
    }
    return face;
  }
  const bool has_two_ends =
      hole.depth || hole.counterbore || hole.countersink || params.Has("start");
  const bool is_negative = std::ranges::any_of(axis, [](const Number& n) { return n.value < 0; });
  if (params.IsSound() && is_negative && has_two_ends) {
    params.Reject("axis", Reason::kAmbiguous,
                  fmt::format("is {}, which may be where the hole comes from or where it goes; "
                              "give the side that it enters from as face",
                              DirectionInWords(axis)));
  }
  const std::optional<WorldAxis> along = AsWorldAxis(axis);
  return along ? WorldAxis{along->index}.AsVector() : axis;
}

Number ReadDiameter(Params& params) {
  if (!params.Has("size")) {
    params.Exclude({"fit"}, "without size");
    return params.Figure("diameter");
  }
  const std::optional<Screw> screw = ReadScrew(params);
  const std::string_view fit = params.Word("fit");
  if (!screw) return {};
  const double diameter = fit == "tap" ? screw->tap_drill_mm
                                       : screw->clearance_mm.at(fit == "close"    ? 0
                                                                : fit == "normal" ? 1
                                                                                  : 2);
  if (diameter == 0)
    params.Reject("size", Reason::kBadValue, "has no standard clearance hole; give diameter");
  return Number::Constant(diameter);
}

void ReadPlaceOnFace(Params& params, Draft& draft, Step& step, Hole& hole) {
  params.Exclude({"x", "y", "z", "axis", "face", "start"}, "with on",
                 "place the hole by u and v, or leave out on");
  step.on = ReadFacePlane(params, draft);
  step.on.value().is_from_centroid = params.Flag("from_centroid");
  for (const size_t i : {0, 1}) {
    const std::optional<Number> given = params.FigureIfGiven(i == 0 ? "u" : "v");
    hole.is_centred.at(i) = !given;
    step.frame.origin.at(i) = given.value_or(Number());
  }
}

void ReadPlaceInWorld(Params& params, Step& step, Hole& hole) {
  params.Exclude({"u", "v", "from_centroid"}, "without on",
                 "give the face as on, or place the hole by x, y and z");
  std::array point{params.FigureIfGiven("x"), params.FigureIfGiven("y"), params.FigureIfGiven("z")};
  step.frame.z = ReadSide(params, hole);
  hole.has_start = params.Has("start");
  if (const std::optional<WorldAxis> along = AsWorldAxis(step.frame.z)) {
    hole.axial_coordinate = point.at(along->index);
    point.at(along->index) = params.FigureIfGiven("start");
  } else if (hole.has_start) {
    params.Reject("start", Reason::kConflict,
                  "is a place on a world axis, so it does not suit a hole with a slanted or "
                  "computed direction; "
                  "leave it out, or cut a cylinder");
  }
  for (size_t i = 0; i < point.size(); ++i) {
    hole.is_centred.at(i) = !point.at(i);
    step.frame.origin.at(i) = point.at(i).value_or(Number());
  }
}

void ReadHole(Params& params, Draft& draft, Step& step) {
  Hole& hole = step.operation.emplace<Hole>();
  hole.diameter = ReadDiameter(params);
  ReadDepth(params, draft, hole);
  if (params.Has("counterbore_diameter") || params.Has("counterbore_depth")) {
    ReadCounterbore(params, hole);
  }
  if (params.Has("countersink_diameter") || params.Has("countersink_angle_deg")) {
    ReadCountersink(params, hole);
  }
  hole.tip_angle_deg = params.FigureIfGiven("tip_angle_deg");
  if (!hole.depth)
    params.Exclude({"tip_angle_deg"}, params.Has("depth") ? "with through" : "without depth");
  if (params.Has("on")) {
    ReadPlaceOnFace(params, draft, step, hole);
  } else {
    ReadPlaceInWorld(params, step, hole);
  }
}

}  // namespace

StepKind HoleKind() {
  constexpr std::string_view kOnAxis =
      "The hole's axis passes through this world coordinate, in mm. Left out, it is that of the "
      "centre of the bounding box. A hole along a world axis needs only the other two coordinates.";
  constexpr std::string_view kOnFace =
      "This is its place on the face in mm, as for a sketch. Left out, it is that of the centroid.";
  return {
      {"hole",
       "A hole is round. Its depths count from where its axis first meets material, and all above "
       "that is cleared. On a face, they count from that face, and nothing above it is cleared.",
       {Size("diameter", "This is the hole's diameter, in mm. Give this or size.").Or(),
        Param{"size", "It is for a screw of this size, such as M3, #6 or 1/4-20.", Param::kText}
            .Or(),
        Word("fit", "With size, this picks a clearance hole, or with tap the drill for a thread.",
             {"close", "normal", "loose", "tap"})
            .Or("normal"),
        Flag("through", "If true, the hole goes all the way. Give this or depth.", false),
        Size("depth", "This is the hole's depth, in mm. Give this or through.").Or(),
        Angle("tip_angle_deg",
              "Below its depth it ends in a cone of this whole angle, in degrees. Left out, its "
              "bottom is flat.",
              1, 179)
            .Or(),
        Param{"on", "The hole goes straight into this flat face, at u and v.", Param::kFaces}
            .Or()
            .OnlyInSteps(),
        Coordinate("u", kOnFace).Or().OnlyInSteps(),
        Coordinate("v", kOnFace).Or().OnlyInSteps(),
        Flag("from_centroid", "If true, u and v count from the face's centroid.", false)
            .OnlyInSteps(),
        Param{"axis", "The hole runs along this axis. Give this or face.", Param::kDirection}.Or(
            "+z"),
        Param{"face", "The hole enters from this side. Left out, it is the axis's positive side.",
              Param::kDirection}
            .Or(),
        Coordinate("x", kOnAxis).Or(),
        Coordinate("y", kOnAxis).Or(),
        Coordinate("z", kOnAxis).Or(),
        Coordinate("start",
                   "A hole along a world axis begins at this coordinate on it, in mm. Left out, it "
                   "begins outside the solid.")
            .Or(),
        Size("counterbore_diameter",
             "This is the counterbore's diameter, in mm. Give counterbore_depth too.")
            .Or(),
        Size("counterbore_depth",
             "This is the counterbore's depth, in mm. Give counterbore_diameter too.")
            .Or(),
        Size("countersink_diameter", "This is the countersink's diameter at the surface, in mm.")
            .Or(),
        Angle("countersink_angle_deg",
              "This is the whole angle of the countersink's cone, in degrees.", 1, 179)
            .Or(90.0)},
       {"diameter", "size"}},
      ReadHole};
}

}  // namespace mechc::part

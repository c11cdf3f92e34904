// The kind of solid that sweeps a sketch straight out of its plane.

#include <fmt/format.h>

#include "core/intent/kinds/kinds.h"
#include "core/intent/queries.h"

namespace mechc::part {
namespace {

void CheckLeavesPlane(const Vector& direction, const Vector& up, Params& params) {
  if (!params.IsSound() || !ValueOf(direction).IsNormalTo(ValueOf(up))) return;
  std::vector<std::string> ways;
  if (const std::optional<WorldAxis> normal = AsWorldAxis(up))
    ways = {WorldAxis{normal->index, 1}.Name(), WorldAxis{normal->index, -1}.Name()};
  params.Reject(
      "direction", Reason::kBadValue,
      fmt::format("is {}, which lies in the sketch's plane; {}{}", DirectionInWords(direction),
                  ways.empty() ? "leave it out to use the normal" : "choose from ",
                  fmt::join(ways, ", ")),
      ways);
}

void ReadUntil(Params& params, Draft& draft, Extrude& extrude) {
  if (params.IsWord("until", "through")) {
    extrude.end = Extrude::Through{};
  } else if (extrude.is_symmetric) {
    return params.Exclude({"symmetric"}, "with until, unless that is through");
  } else if (params.IsWord("until", "next")) {
    extrude.end = Extrude::UntilNext{};
  } else {
    extrude.end = ReadFaceReference(params.Raw("until"), params.Path("until"), params, draft,
                                    params.WordsOf("until"));
    return;
  }
  draft.reads_body = true;
  if (!draft.has_steps) {
    params.Reject("until", Reason::kConflict,
                  "needs an Intent of steps, in place of features and modifiers");
  } else if (!draft.bodies[draft.present_body].exists) {
    params.Reject("until", Reason::kTouchesNothing,
                  "has nothing to reach, since the step's body is empty; give distance or a face");
  }
}

Solid::Shape ReadExtrude(Params& params, Draft& draft, Boolean /*boolean*/) {
  const auto place = draft.sketches.UseProfile(params.Raw("profile"), params.Path("profile"));
  Extrude extrude{.sketch = place.value_or(0),
                  .end = params.Figure("distance"),
                  .direction = std::nullopt,
                  .is_symmetric = params.Flag("symmetric"),
                  .draft_deg = params.Figure("draft_deg"),
                  .twist_deg = params.Figure("twist_deg")};
  if (params.Has("direction")) extrude.direction = params.Direction("direction");
  if (params.Has("until")) ReadUntil(params, draft, extrude);
  if (extrude.twist_deg.value != 0 && extrude.draft_deg.value != 0)
    params.Reject("twist_deg", Reason::kConflict, "excludes draft_deg; give one");
  if (extrude.twist_deg.value != 0 && params.Has("until"))
    params.Reject("twist_deg", Reason::kConflict, "needs distance, in place of until");
  if (!place || draft.sketches.used()[*place].on) return extrude;
  const Vector& up = draft.sketches.used()[*place].up;
  extrude.direction = extrude.direction.value_or(up);
  CheckLeavesPlane(*extrude.direction, up, params);
  return extrude;
}

}  // namespace

StepKind ExtrudeKind() {
  constexpr double kMostTwistDeg = 360 * kMostTwistTurns;
  return {
      {"extrude",
       "An extrude sweeps a sketch straight out of its plane.",
       {{"profile", "This is the sketch that is swept.", Param::kProfile},
        Size("distance", "The sketch is swept this many mm. Give this or until.").Or(),
        Param{.name = "until",
              .description = "With next, it fills up to the body or, if it cuts, goes through the "
                             "first wall. With through, it passes the whole body. With a face, it "
                             "ends on that face, or on its plane if it is flat.",
              .type = Param::kFaces,
              .words = {"next", "through"}}
            .Or()
            .OnlyInSteps(),
        Param{"direction",
              "The sketch is swept this way. Left out, it goes along the positive third axis, or "
              "along its plane's normal. From a face, it goes out if it adds, and otherwise in.",
              Param::kDirection}
            .Or(),
        Flag("symmetric", "If true, it goes half of its distance each way.", false),
        Angle("draft_deg",
              "Its sides lean in by this many degrees, and its corners stay sharp. A negative "
              "angle widens it.",
              -80, 80)
            .Or(0.0),
        Angle("twist_deg",
              "It turns this many degrees about the sketch's u and v, right-handed about its way.",
              -kMostTwistDeg, kMostTwistDeg)
            .Or(0.0)},
       {"distance", "until"}},
      ReadSolid<ReadExtrude>};
}

}  // namespace mechc::part

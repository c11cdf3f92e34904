// The kinds that work on whole bodies: combine, move and split.

#include <algorithm>

#include <fmt/format.h>

#include "core/intent/frames.h"
#include "core/intent/kinds/kinds.h"

namespace mechc::part {
namespace {

void ReadCombine(Params& params, Draft& draft, Step& step) {
  Combine combine{.tool = step.body, .boolean = ReadBoolean(params), .keeps_tool = true};
  const bool keeps_tool = params.Flag("keep");
  const auto* name = params.Raw("tool").If<std::string>();
  if (name == nullptr) {
    params.rejection.Add(MustBe(params.Path("tool"), params.Raw("tool"), "the name of a body"));
  } else if (const auto tool = draft.ExistingBody(*name, params.Path("tool")); tool == step.body) {
    params.Reject("tool", Reason::kConflict,
                  "is " + Quoted(*name) + ", which is the step's own body; name another");
  } else if (tool) {
    combine.tool = *tool;
    combine.keeps_tool = keeps_tool;
  }
  step.operation = combine;
  if (combine.boolean != Boolean::kAdd && combine.tool != step.body) {
    for (const size_t earlier : draft.bodies[combine.tool].steps)
      draft.bodies[step.body].cut_at[earlier] = step.path;
  }
  const std::set<size_t> makers = draft.bodies[combine.tool].makers;
  draft.bodies[step.body].makers.insert(makers.begin(), makers.end());
  if (combine.keeps_tool) return;
  std::vector<size_t>& steps = draft.bodies[step.body].steps;
  steps = Joined(std::move(steps), draft.bodies[combine.tool].steps);
  draft.bodies[combine.tool] = {.used_up_by = step.path};
}

void ReadMove(Params& params, Draft& draft, Step& step) {
  step.frame = ReadPlacement(params);
  step.operation = Move{};
  const auto is_given = [&](const Param& param) { return params.Has(param.name); };
  if (params.IsSound() && std::ranges::none_of(PlacementParams(), is_given))
    params.Reject("x", Reason::kMissing, "is missing; give it, y, z or rotate");
  for (const size_t earlier : draft.bodies[step.body].steps) draft.moved_by[earlier] = step.path;
}

// The part above the plane starts a body, which has the history of the body that it came from.
size_t ReadNewBody(Params& params, Draft& draft, const Step& step) {
  const auto* name = params.Raw("into").If<std::string>();
  if (name == nullptr) {
    params.rejection.Add(MustBe(params.Path("into"), params.Raw("into"), "the name of a body"));
    return step.body;
  }
  const size_t body = draft.BodyNamed(*name, params.Path("into"));
  if (draft.bodies[body].exists || body == step.body) {
    params.Reject("into", Reason::kConflict,
                  fmt::format("is {}, which is a body already; give a new name", Quoted(*name)));
  } else {
    draft.bodies[body] = draft.bodies[step.body];
    draft.bodies[body].makers.insert(draft.history.steps.size());
  }
  return body;
}

void ReadSplit(Params& params, Draft& draft, Step& step) {
  step.frame = ReadUpwardPlane(params);
  step.on = ReadFacePlane(params, draft);
  const std::string_view keep = params.Word("keep");
  Split split{keep == "above" ? Split::kAbove : keep == "below" ? Split::kBelow : Split::kBoth};
  if (split.keep != Split::kBoth) {
    params.Exclude({"into"}, "unless keep is both");
  } else if (params.Has("into")) {
    split.into = ReadNewBody(params, draft, step);
  }
  step.operation = split;
}

}  // namespace

Param BooleanParam() {
  return Word("op", "It is added to, cut from or intersected with what is there already.",
              {"add", "cut", "intersect"})
      .Or("add");
}

Boolean ReadBoolean(Params& params) {
  const std::string_view word = params.Word("op");
  if (word == "add") return Boolean::kAdd;
  return word == "cut" ? Boolean::kCut : Boolean::kIntersect;
}

std::vector<StepKind> BodyKinds() {
  return {
      {{"combine",
        "A combine merges another body into the step's own body.",
        {{"tool", "This is the name of the other body.", Param::kBody},
         BooleanParam(),
         Flag("keep", "If true, the other body stays. If false, it is used up.", false)}},
       ReadCombine},
      {{"move", "A move shifts the whole body, and then rotates it.", PlacementParams()}, ReadMove},
      {{"split", "A split cuts the body on a plane.",
        Joined(PlaneParams(),
               {Word("keep",
                     "This side stays. Above is where the third axis or the normal points, or "
                     "out of the face.",
                     {"above", "below", "both"}),
                Param{"into",
                      "If both are kept, what is above starts a body of this name. Left out, "
                      "the two stay in one body, as separate solids.",
                      Param::kBody}
                    .Or()})},
       ReadSplit}};
}

}  // namespace mechc::part

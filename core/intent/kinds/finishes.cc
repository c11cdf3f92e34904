// The kinds that work on a body's edges and faces: fillet, chamfer, shell and draft.

#include "core/intent/kinds/kinds.h"
#include "core/intent/queries.h"

namespace mechc::part {
namespace {

void ReadFillet(Params& params, Draft& draft, Step& step) {
  step.operation = Blend{false, params.Figure("radius"), ReadEdges(params, draft)};
}

void ReadChamfer(Params& params, Draft& draft, Step& step) {
  Blend chamfer{true, params.Figure("distance"), ReadEdges(params, draft)};
  if (!params.Has("distance_2")) {
    params.Exclude({"face"}, "without distance_2");
  } else if (params.Has("face")) {
    chamfer.second = {params.Figure("distance_2"), ReadFaces("face", params, draft)};
  } else {
    params.Reject("face", Reason::kMissing,
                  "is missing, to say which side distance is measured on");
  }
  step.operation = chamfer;
}

void ReadShell(Params& params, Draft& draft, Step& step) {
  Shell shell{params.Figure("thickness"), std::nullopt, params.Flag("outward")};
  if (!params.IsWord("open_face", "none")) shell.open_faces = ReadFaces("open_face", params, draft);
  step.operation = shell;
}

void ReadFaceDraft(Params& params, Draft& draft, Step& step) {
  step.frame = ReadUpwardPlane(params);
  step.on = ReadFacePlane(params, draft);
  const Number angle = params.Figure("angle_deg");
  if (params.IsSound() && angle.value == 0)
    params.Reject("angle_deg", Reason::kTouchesNothing, "is 0, which tilts nothing");
  step.operation = FaceDraft{ReadFaces("faces", params, draft), angle};
}

}  // namespace

std::vector<StepKind> FinishKinds() {
  const Param edges = Param{"edges", "This selects the edges.", Param::kEdges}.Or("all");
  return {{{"fillet",
            "A fillet rounds edges.",
            {Size("radius", "This is the fillet's radius, in mm."), edges}},
           ReadFillet},
          {{"chamfer",
            "A chamfer bevels edges.",
            {Size("distance", "The bevel reaches this many mm from the edge, on each face."), edges,
             Size("distance_2", "It reaches this many mm on the other side of each edge from face.")
                 .Or(),
             Param{"face", "With distance_2, distance is measured on these faces.", Param::kFaces}
                 .Or()}},
           ReadChamfer},
          {{"shell",
            "A shell hollows a solid. The new walls meet in sharp corners.",
            {Size("thickness", "This is the thickness of the walls, in mm."),
             {.name = "open_face",
              .description = "These faces are left open. With none, the cavity is sealed.",
              .type = Param::kFaces,
              .words = {"none"}},
             Flag("outward", "If true, the walls grow outward, and the solid becomes the cavity.",
                  false)}},
           ReadShell}};
}

StepKind DraftKind() {
  return {
      {"draft",
       "A draft tilts flat, cylindrical or conical faces, which stay put where they meet a plane.",
       Joined({{"faces", "This selects the faces.", Param::kFaces},
               Angle("angle_deg",
                     "The body narrows by this many degrees along the plane's third axis or "
                     "normal, or from the face into the body. A negative angle widens it.",
                     -80, 80)},
              PlaneParams())},
      ReadFaceDraft};
}

}  // namespace mechc::part

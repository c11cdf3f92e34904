// The kinds that work on a body's edges and faces: fillet, chamfer and shell.

#include "core/intent/kinds/kinds.h"
#include "core/intent/queries.h"

namespace mechc::part {
namespace {

void ReadFillet(Params& params, Draft& /*draft*/, Step& step) {
  step.operation = Blend{false, params.Figure("radius"), ReadEdges(params)};
}

void ReadChamfer(Params& params, Draft& /*draft*/, Step& step) {
  step.operation = Blend{true, params.Figure("distance"), ReadEdges(params)};
}

void ReadShell(Params& params, Draft& /*draft*/, Step& step) {
  Shell shell{params.Figure("thickness"), std::nullopt};
  const auto* word = params.Raw("open_face").If<std::string>();
  if (word == nullptr || !SameName(*word, "none"))
    shell.open_faces = FaceQuery{params.Direction("open_face")};
  step.operation = shell;
}

}  // namespace

std::vector<StepKind> FinishKinds() {
  const Param edges = Param{"edges", "This selects the edges.", Param::kEdges}.Or("all");
  return {
      {{"fillet",
        "A fillet rounds edges.",
        {Size("radius", "This is the fillet's radius, in mm."), edges}},
       ReadFillet},
      {{"chamfer",
        "A chamfer bevels edges.",
        {Size("distance", "The bevel reaches this many mm from the edge, on each face."), edges}},
       ReadChamfer},
      {{"shell",
        "A shell hollows a solid inward. The inner walls meet in sharp corners.",
        {Size("thickness", "This is the thickness of the walls, in mm."),
         {.name = "open_face",
          .description = "The outermost flat faces that look this way are left open. With none, "
                         "the cavity is sealed.",
          .type = Param::kDirection,
          .words = {"none"}}}},
       ReadShell}};
}

}  // namespace mechc::part

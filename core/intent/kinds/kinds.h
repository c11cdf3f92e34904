#pragma once

#include "core/intent/draft.h"
#include "core/intent/frames.h"

// The tables of kinds. Each file in this folder has some rows, and the functions that read them.
namespace mechc::part {

// The reader fills in the sketch's figure, and its contours about the figure's own origin.
using SketchKind = KindWith<void(Params&, Draft&, Sketch&)>;

const std::vector<SketchKind>& SketchKinds();
const std::vector<StepKind>& StepKinds();

// The planners' two lists take only some of the kinds of step.
const std::vector<StepKind>& FeatureKinds();
const std::vector<StepKind>& ModifierKinds();

std::vector<SketchKind> FigureKinds();
SketchKind PolygonKind();
SketchKind PathKind();
SketchKind CombinationKind();
SketchKind LetteringKind();
SketchKind SectionKind();
SketchKind DrawingKind();

// These rows lack the params that all solids share.
std::vector<StepKind> PrimitiveKinds();
StepKind ThreadKind();
StepKind ExtrudeKind();
StepKind RevolveKind();
StepKind LoftKind();
StepKind SweepKind();
StepKind ImportKind();

// Returns the input that the param "file" names, or null after rejecting that.
const Inputs::value_type* InputNamed(Params& params, Draft& draft);

void WarnOfUnusedInputs(const Draft& draft, std::vector<Violation>& warnings);

StepKind HoleKind();
std::vector<StepKind> FinishKinds();
StepKind DraftKind();
// A modifier's pattern has a target in place of `of`.
StepKind PatternKind(bool takes_of);
StepKind MirrorKind();
std::vector<StepKind> BodyKinds();

// These describe the objects that "segments" and "helix" hold.
const Kind& SegmentObject();
const Kind& HelixObject();

// This is "op", which ReadBoolean reads.
Param BooleanParam();
Boolean ReadBoolean(Params& params);

// Reads a solid: its shape, its placement and its op.
template <Solid::Shape ReadShape(Params&, Draft&, Boolean)>
void ReadSolid(Params& params, Draft& draft, Step& step) {
  const Boolean boolean = ReadBoolean(params);
  step.operation = Solid{ReadShape(params, draft, boolean), boolean};
  step.frame = ReadPlacement(params);
}

}  // namespace mechc::part

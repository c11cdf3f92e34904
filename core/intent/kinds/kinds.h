#pragma once

#include "core/intent/draft.h"

// The tables of kinds. Each file in this folder has some rows, and the functions that read them.
namespace mechc::part {

const std::vector<StepKind>& StepKinds();

// The planners' two lists take only some of those kinds.
const std::vector<StepKind>& FeatureKinds();
const std::vector<StepKind>& ModifierKinds();

std::vector<StepKind> SolidKinds();
StepKind HoleKind();
std::vector<StepKind> FinishKinds();
// A modifier's pattern has a target in place of `of`.
StepKind PatternKind(bool takes_of);
StepKind MirrorKind();
std::vector<StepKind> BodyKinds();

// This is "op", which ReadBoolean reads.
Param BooleanParam();
Boolean ReadBoolean(Params& params);

}  // namespace mechc::part

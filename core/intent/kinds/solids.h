#pragma once

#include "core/intent/sketches.h"

namespace mechc::part {

using FeatureKind = KindWith<decltype(Feature::solid)(Params&, Sketches&)>;
const std::vector<FeatureKind>& FeatureKinds();

// With no modifiers yet. After a fault, it holds only its step.
Feature ReadFeature(const Entry& entry, size_t index, Sketches& sketches, Variables& variables,
                    Rejection& rejection);

}  // namespace mechc::part

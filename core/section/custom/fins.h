#pragma once

#include "core/section/custom/finish.h"

// This is the last check of a custom section: no fin or neck may be thinner than min_feature_mm.
namespace mechc::custom {

// Returns the thinnest wall, fin or neck, which is infinite if there is none, or else rejects.
std::optional<double> CheckFinsAndNecks(const Drawing& drawing, const SharpShape& sharp,
                                        const FinishedShape& finished, const Specification& spec,
                                        Rejection& rejection, const Checkpoint& checkpoint);

}  // namespace mechc::custom

#pragma once

#include "core/section/custom/finish.h"

namespace mechc::custom {

// The thinnest wall, fin or neck of the finished shape, which is infinite if it has none. It
// rejects a fin or a neck under min_feature_mm.
std::optional<double> CheckFinsAndNecks(const Drawing& drawing, const SharpShape& sharp,
                                        const FinishedShape& finished, const Specification& spec,
                                        Rejection& rejection, const Checkpoint& checkpoint);

}  // namespace mechc::custom

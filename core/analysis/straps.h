#pragma once

#include "core/analysis/model.h"
#include "core/analysis/options.h"
#include "core/section/stiffness.h"

// The part that a member's straps take in torsion and stress. Bonded straps are one block in each
// channel, in glue that shears as the shell does and carries no normal stress. Sliding straps each
// bend and twist as the shell does, about their own centres.
namespace mechc::analysis {

// Takes the GJ of the shell alone.
TorsionalStiffness TorsionWithStraps(const Member& member, double shell_torsion,
                                     const Checkpoint& checkpoint);

// Each needs loads, straps, and both of the shell's moduli. `shell` is a UniformModel.
Stresses BondedStresses(const Member& member, const AnalysisOptions& options,
                        const Checkpoint& checkpoint);
Stresses SlidingStresses(const Member& member, Model& shell, const AnalysisOptions& options,
                         const Checkpoint& checkpoint);

}  // namespace mechc::analysis

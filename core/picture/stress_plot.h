#pragma once

#include "core/analysis/findings.h"
#include "core/picture/page.h"
#include "core/section/member.h"

// The contour plot of a section's von Mises stress, in equal bands from zero to the greatest. It
// marks the greatest stress, and greys out the zones round sharp corners that it leaves out.
namespace mechc {

Page DrawStress(const Section& section, const StressMap& stress);

// A member's straps take their share of the loads, so its plot shows them too.
Page DrawStress(const Member& member, const StressMap& stress);

}  // namespace mechc

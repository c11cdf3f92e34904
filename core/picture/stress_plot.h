#pragma once

#include "core/analysis/findings.h"
#include "core/picture/page.h"
#include "core/section/section.h"

// The contour plot of a section's von Mises stress, in equal bands from zero to the greatest. It
// marks the greatest stress, and greys out the zones round sharp corners that it leaves out.
namespace mechc {

Page DrawStress(const Section& section, const StressMap& stress);

}  // namespace mechc

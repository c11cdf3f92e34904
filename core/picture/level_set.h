#pragma once

#include "core/analysis/findings.h"
#include "core/picture/placement.h"

// This traces the contours of a stress map. Their size follows the picture, and not the mesh.
namespace mechc {

// Returns closed paths on the page which, by the even-odd rule, hold all that is at or above the
// level. They are within a twentieth of a mm of paper of the true ones.
std::vector<Path> PathsAbove(double level, const std::vector<StressMap::Facet>& facets,
                             const Placement& place);

}  // namespace mechc

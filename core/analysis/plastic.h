#pragma once

#include <vector>

#include "core/geometry/loop.h"

// The plastic section moduli. Arcs are integrated in closed form, not as chords.
namespace mechc::analysis {

// Returns the moduli for bending about x and about y. Each is the integral of the distance from the
// line that halves the area.
Point PlasticModuli(const std::vector<Loop>& loops);

}  // namespace mechc::analysis

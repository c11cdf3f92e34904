#pragma once

#include <vector>

#include "core/section/composite.h"

// Fully plastic bending. Arcs are integrated in closed form, not as chords.
namespace mechc::analysis {

struct PlasticBending {
  double moment;
  double offset;  // The neutral axis lies this far to the left of the given one.
};

// Bends about a line along this unit vector through the origin. Every material must have a yield
// strength. If that is 1, the moment is the plastic modulus.
PlasticBending PlasticBendingAbout(Point axis, const std::vector<Region>& regions);

}  // namespace mechc::analysis

#pragma once

#include <vector>

#include "core/geometry/moments.h"
#include "core/section/composite.h"

// The elastic figures of bending, which need no mesh. Each material counts by its Young's modulus.
namespace mechc::analysis {

// Returns the integrals of stress times x and times y, for a strain of this gradient.
Point StressMoments(const Inertia& stiffness, Point gradient);

// Returns the gradient of strain whose stress has these moments.
Point StrainGradient(const Inertia& stiffness, Point moments);

// Returns a point of the loops that is furthest in this direction.
Point Furthest(const std::vector<Loop>& loops, Point direction);

// Returns the integrals of E x r^2 and of E y r^2, which give the constants of monosymmetry.
Point WagnerMoments(const std::vector<Region>& regions);

}  // namespace mechc::analysis

#pragma once

#include "core/geometry/moments.h"
#include "core/section/composite.h"

// The figures of a composite that follow from its regions in closed form.
namespace mechc {

double AreaOf(const Region& region);

// Returns the inertia with each region weighted by its Young's modulus. So `area` is EA in N, the
// centroid is the elastic centroid, and the second moments are EI in N mm2.
Inertia ElasticInertiaOf(const std::vector<Region>& regions);

// Returns the mass of one metre in grams, or nothing if a material has no density.
std::optional<double> MassPerMetreOf(const std::vector<Region>& regions);

}  // namespace mechc

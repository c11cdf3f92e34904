#include "core/section/composite/weighting.h"

namespace mechc {

double AreaOf(const Region& region) {
  double area = 0;
  for (const Loop& loop : region.loops) area += MomentsOf(loop).area;
  return area;
}

Inertia ElasticInertiaOf(const std::vector<Region>& regions) {
  // Moments about a far origin would lose the digits of a small shape.
  const Point origin = regions.front().loops.front().front().from;
  Moments sum;
  for (const auto& [material, loops] : regions) {
    for (const Loop& loop : loops) sum += MomentsOf(loop, origin) * material.modulus_mpa;
  }
  return AboutCentroid(sum, origin);
}

std::optional<double> MassPerMetreOf(const std::vector<Region>& regions) {
  double mass = 0;
  for (const Region& region : regions) {
    if (!region.material.density_g_cm3) return std::nullopt;
    mass += AreaOf(region) * *region.material.density_g_cm3;  // A metre of 1 mm2 is 1 cm3.
  }
  return mass;
}

}  // namespace mechc

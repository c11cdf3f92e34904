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
    const double e = material.modulus_mpa;
    for (const Loop& loop : loops) {
      const auto [area, x, y, xx, yy, xy] = MomentsOf(loop, origin);
      sum += {e * area, e * x, e * y, e * xx, e * yy, e * xy};
    }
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

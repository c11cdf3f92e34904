#include "core/analysis/stresses.h"

namespace mechc {

void Peaks::Include(const Peaks& other) {
  if (other.von_mises.stress > von_mises.stress) von_mises = other.von_mises;
  if (other.shear.stress > shear.stress) shear = other.shear;
  if (other.highest.stress > highest.stress) highest = other.highest;
  if (other.lowest.stress < lowest.stress) lowest = other.lowest;
}

void Peaks::Move(Point offset) {
  for (Peak* peak : {&von_mises, &shear, &highest, &lowest}) peak->at = peak->at + offset;
}

Peaks Stresses::Overall() const {
  Peaks overall = materials.front();
  for (const Peaks& peaks : materials) overall.Include(peaks);
  return overall;
}

void Stresses::Move(Point offset) {
  for (Peaks& peaks : materials) peaks.Move(offset);
  for (Point& corner : sharp_corners) corner = corner + offset;
  for (StressMap::Facet& facet : facets) {
    for (Point& corner : facet.corners) corner = corner + offset;
  }
}

}  // namespace mechc

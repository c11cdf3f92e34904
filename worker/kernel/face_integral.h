#pragma once

#include <algorithm>

#include <gp_Mat.hxx>

#include "worker/kernel/shapes.h"

// Integrates over a face of any kind, by adaptive Gauss-Kronrod quadrature. The kernel's quick
// rules are off by parts in a thousand on freeform faces, and its adaptive one gives no areas.
namespace mechc::worker {

inline gp_Mat Products(const gp_XYZ& offset) {
  const double x = offset.X();
  const double y = offset.Y();
  const double z = offset.Z();
  return {x * x, x * y, x * z, x * y, y * y, y * z, x * z, y * z, z * z};
}

// These are a face's integrals. The volume is that of the cone from the solid's middle to the face.
// Positions are measured from that middle.
struct FaceMoments {
  // Returns those of a small patch. `normal` has the patch's area as its length.
  static FaceMoments Of(const gp_XYZ& place, const gp_XYZ& normal, double area) {
    const double flux = place.Dot(normal);
    return {area, place * area, flux / 3, place * (flux / 4), Products(place) * (flux / 5)};
  }

  void Add(const FaceMoments& other, double weight) {
    area += other.area * weight;
    area_moment += other.area_moment * weight;
    volume += other.volume * weight;
    volume_moment += other.volume_moment * weight;
    spread += other.spread * weight;
    error += other.error * std::abs(weight);
  }

  double Norm() const {
    return std::max(
        {std::abs(area), area_moment.Modulus(), std::abs(volume), volume_moment.Modulus()});
  }

  double area = 0;
  gp_XYZ area_moment;
  double volume = 0;
  gp_XYZ volume_moment;
  gp_Mat spread{};
  double error = 0;
};

// Returns the moments in millimetres, for a solid with this middle and about this size. Their error
// is zero unless its estimate is over 1e-7 of the face's area.
FaceMoments AdaptiveMoments(const TopoDS_Face& face, const gp_XYZ& middle, double size);

// Returns whether the face is on a plane, a cylinder, a cone or an extrusion. Those have only one
// adaptive integral, which is along their edges, and so they are measured far sooner than others.
bool IsStraightAlongV(const TopoDS_Face& face);

}  // namespace mechc::worker

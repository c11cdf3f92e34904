#pragma once

#include "worker/kernel/shapes.h"

// This measures areas, volumes and centroids by adaptive Gauss-Kronrod quadrature. The kernel's
// quick rules are off by parts in a thousand on freeform faces, and its adaptive one gives no
// areas.
namespace mechc::worker {

struct FaceArea {
  double area = 0;
  gp_XYZ centroid;
};

struct MassProperties {
  double volume = 0;
  double area = 0;
  gp_XYZ centroid;
  std::vector<FaceArea> faces;  // They are in the order of FacesOf.
};

// Throws Unsound if the estimated error on a face is over 1e-7 of its area.
MassProperties MassPropertiesOf(const TopoDS_Shape& solids);

}  // namespace mechc::worker

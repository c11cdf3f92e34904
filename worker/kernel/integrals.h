#pragma once

#include <gp_Mat.hxx>

#include "worker/kernel/analytic_face.h"

// This measures areas, volumes and moments. An AnalyticFace has an exact rule, and any other face
// takes adaptive quadrature.
namespace mechc::worker {

struct MassProperties {
  double volume = 0;
  double area = 0;
  gp_XYZ centroid;
  // This is the integral over the volume of each product of offsets from the centroid.
  gp_Mat spread;
  std::vector<FaceArea> faces;  // They are in the order of FacesOf.

  // Adds the volume, the area and the moments of other solids.
  void Include(const MassProperties& other);
};

// Throws Unsound if the estimated error on a face is over 1e-7 of its area.
MassProperties MassPropertiesOf(const TopoDS_Shape& solids);
MassProperties MassPropertiesOf(const TopoDS_Shape& solids, AnalyticFaces& analytic);

}  // namespace mechc::worker

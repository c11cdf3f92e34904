#pragma once

#include <span>
#include <vector>

#include "core/picture/surface.h"

// Cuts a closed surface with a plane, for a section view. The cut faces are given as outlines and
// are not triangulated, since nothing that remains can hide them from a viewer on the removed side.
namespace mechc {

using Plane = Eigen::Hyperplane<double, 3>;
using Ring = std::vector<Eigen::Vector3d>;

struct Clipped {
  Surface kept;  // It is open along the cut, and has the bounds of the whole.
  // Each body's cut faces are what its rings enclose, by the even-odd rule.
  std::vector<std::vector<Ring>> rings_by_body;
};

// Removes all that lies on the side that the plane's normal points to. A face that lies in the
// plane is a cut face if its material is kept. With no `bodies`, the surface is one body.
Clipped Clip(const Surface& whole, std::span<const Mesh::Object> bodies, const Plane& plane);

// Returns the least shift along its normal that puts the plane about 0.001 mm inside material, or
// zero if it is that far inside already.
double ShiftToCut(const Surface& surface, const Plane& plane);

}  // namespace mechc

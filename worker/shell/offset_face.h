#pragma once

#include <TopTools_MapOfShape.hxx>

#include "worker/kernel/shapes.h"

// Moves one face along its normals. Planes, cylinders, cones, spheres and tori stay what they are,
// and any other surface is fitted. A depth is into the material, and may be negative.
namespace mechc::worker {

// Returns whether the face bends so tightly everywhere that nothing of it lies at this depth.
bool VanishesAt(const TopoDS_Face& face, double depth);

// Returns the moved face, in one or more pieces. It reaches about `margin` beyond the face's edges,
// but ends exactly at those in `smooth`, where the next face goes on. Throws Unsound.
Shapes OffsetFace(const TopoDS_Face& face, double depth, double margin,
                  const TopTools_MapOfShape& smooth);

}  // namespace mechc::worker

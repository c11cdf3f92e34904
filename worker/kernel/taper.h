#pragma once

#include "worker/query/body.h"

// Tilts faces, for a draft. Each function checks its result, and throws Unsound.
namespace mechc::worker {

// Tilts faces of a body about their lines on a plane, so that it narrows along the plane's normal.
// The faces are given by their places in the body. Faces that are tangent to them tilt too.
Body WithFacesTilted(const Body& body, const std::vector<size_t>& places, const gp_Ax1& plane,
                     double angle_deg, const part::Step& maker);

// Extrudes a face on z = 0 to this height, which may be negative, with its sides leaning in and its
// corners sharp.
Body TaperedPrism(const TopoDS_Face& face, double height, double angle_deg,
                  const part::Step& maker);

}  // namespace mechc::worker

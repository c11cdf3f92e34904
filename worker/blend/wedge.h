#pragma once

#include "worker/blend/blending.h"
#include "worker/kernel/chains.h"

// A wedge is the cross-section of a crease: two lines or arcs that meet at an apex. It holds
// material at a convex crease, and air at a concave one. A blend cuts off its tip.
namespace mechc::worker {

// The tip that a blend cuts off a wedge. The blend's own curve runs from foot to foot.
struct Spandrel {
  gp_Pnt apex;
  std::array<gp_Pnt, 2> feet;
  std::array<gp_Pnt, 3> middles;  // These lie on the first side, on the second and on the blend.
  gp_Pnt centre;                  // This is that of a fillet's ball, or the middle of a bevel.

  // These are how far the feet lie from the apex.
  double Setback(int side) const { return apex.Distance(feet[side]); }
  double MostSetback() const { return std::max(Setback(0), Setback(1)); }

  // It runs from the apex to the first foot, along the blend, and back.
  Chain Outline() const;
};

struct Wedge {
  struct Side {
    gp_XYZ way;        // This leads from the apex along the face.
    gp_XYZ inward;     // This is the face's normal that points into the wedge.
    double curvature;  // This is positive if the face bends into the wedge.
  };

  // The share is of the edge's range, as the crease runs.
  Wedge(const Crease& crease, double share);

  // Returns nothing if the ball or the bevel is too large for a side's curvature.
  std::optional<Spandrel> Tip(bool is_chamfer, std::array<double, 2> sizes) const;

  gp_Pnt apex;
  gp_Dir along;
  std::array<Side, 2> sides;
};

// Returns the line through three points, or the arc if they are not in line.
Link LinkThrough(const gp_Pnt& start, const gp_Pnt& middle, const gp_Pnt& end);

}  // namespace mechc::worker

#pragma once

#include <array>

#include <BRepAdaptor_Curve.hxx>

#include "worker/kernel/surfaces.h"
#include "worker/query/edges.h"

// A true blend is the exact surface that a fillet or a chamfer of one edge should have, continued
// beyond the edge's ends. It is computed without the kernel's blending, so it can check that.
namespace mechc::worker {

class TrueBlend {
 public:
  // A chamfer reaches the first size on the crease's one face, and the second on its other. For a
  // fillet the two are the same.
  TrueBlend(const Crease& crease, bool is_chamfer, std::array<double, 2> sizes);

  // Returns whether a point, given with its outward normal, is within `slack` of this surface.
  bool Holds(const gp_Ax1& out, double slack) const;

  // Returns whether the point is on a fillet whose ball has left a side and rolls on its edge.
  bool RollsOnEdge(const gp_Ax1& out, double slack) const;

  // Returns whether the point is on the fillet of a disc that stays square to the edge. The kernel
  // makes that one, which differs from the ball's where the edge bends sharply across its sides.
  bool HoldsAsDisc(const gp_Ax1& out, double slack) const;

  // Returns whether the edge is an arc too tight for a fillet's ball to roll around.
  bool IsTightBend() const;

  // Returns a box around the blend, but for any long mitre at its ends.
  Bnd_Box Bounds() const;

  const Crease& crease() const { return crease_; }

 private:
  // Each returns how far the point lies from the surface.
  double MissOfBall(const gp_Ax1& out) const;
  double MissOfBevel(const gp_Pnt& point) const;

  gp_XYZ CentreOfBall(const gp_Ax1& out) const;
  double NearestPlace(const gp_Pnt& point) const;
  double LessOverrun(double miss, double overrun) const;

  Crease crease_;
  BRepAdaptor_Curve curve_;
  std::array<Surface, 2> sides_;
  double outward_;  // It is 1 if the ball lies outside the material, and -1 if inside.
  bool is_chamfer_;
  std::array<double, 2> sizes_;
  double size_;  // This is the larger of those.
};

}  // namespace mechc::worker

#pragma once

#include <array>

#include <BRepAdaptor_Curve.hxx>

#include "worker/kernel/surfaces.h"
#include "worker/query/edges.h"

namespace mechc::worker {

// The surface that a fillet or a chamfer of one edge should have, continued beyond the edge's ends.
class TrueBlend {
 public:
  TrueBlend(const Crease& crease, bool is_chamfer, double size);

  // Whether a point of a new face, given with its outward normal, lies on this within the slack.
  bool Holds(const gp_Ax1& out, double slack) const;

  // Whether the point is on a fillet whose ball has run off a side, and rolls on that side's edge.
  bool RollsOnEdge(const gp_Ax1& out, double slack) const;

  // Whether the edge is an arc too tight for a fillet's ball to roll round.
  bool IsTightBend() const;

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
  double size_;
};

}  // namespace mechc::worker

#pragma once

#include <variant>

#include "worker/kernel/motion.h"
#include "worker/shapes/solid.h"

// Lays out the path of a sweep as legs, and checks that the profile can follow them.
namespace mechc::worker {

// A straight leg ends on planes that are square to it, or that halve its sharp corners.
struct StraightLeg {
  gp_Ax1 start, end;  // Each is a point of the path, and the plane's normal in the way of travel.
};

struct BentLeg {
  gp_Ax1 axis;
  double radians;
};

struct Leg {
  // This takes the profile from z = 0 to the leg's start, so that z is the way of travel.
  gp_Trsf place;
  std::variant<StraightLeg, BentLeg, Motion> shape;  // A motion starts with the profile in place.
};

struct Spine {
  std::vector<Leg> legs;
  gp_Trsf end;  // This takes the profile from z = 0 to the end of the path.
  bool is_ring;
};

// Returns where a profile stands at the start of a path, with v as near to +z as it can be.
gp_Trsf StartOfPath(const gp_Pnt& point, const gp_Dir& way);

// The profile lies on z = 0. The spine lies as if the step's position were the origin.
Spine SpineOf(const part::Sweep::Polyline& line, const TopoDS_Shape& profile, const Site& site);
Spine SpineOf(const part::Sweep::AlongSketch& along, const TopoDS_Shape& profile, const Site& site);

}  // namespace mechc::worker

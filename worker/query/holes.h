#pragma once

#include "worker/query/body.h"

// Finds the round holes in a finished body from its faces, whichever steps made them.
//
// A hole has a cylindrical wall that goes at least three quarters of the way round an empty axis.
// The counterbores, countersinks, blends and threads that adjoin that wall are part of it.
namespace mechc::worker {

struct FoundHole {
  double diameter;
  gp_Ax1 line;  // It runs from the centre of the mouth into the part.
  double depth;
  bool is_through;
  const part::Step* maker;
};

// `solids` is the body's shape, with its faces in the order that the holes should follow.
std::vector<FoundHole> HolesIn(const TopoDS_Shape& solids, const Body& body);

}  // namespace mechc::worker

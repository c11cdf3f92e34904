#pragma once

#include "worker/kernel/analytic_face.h"
#include "worker/naming/face_graph.h"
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

// The graph has the body's faces, in the order that the holes should follow.
std::vector<FoundHole> HolesIn(const FaceGraph& graph, const Body& body, AnalyticFaces& analytic);

}  // namespace mechc::worker

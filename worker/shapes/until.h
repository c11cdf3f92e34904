#pragma once

#include "worker/shapes/solid.h"

// Trims an extrude where it meets something. Each function rejects the step's `until` if it cannot.
namespace mechc::worker {

// An extrude that is longer than it needs to be. Its two planes are each a point and a normal.
struct Prism {
  const Body& body;
  gp_Ax1 start, end;
  gp_Dir way;
  const Site& site;
};

// Returns what fills the space from the sketch up to the target.
Body UpToBody(const Prism& prism, const Body& target);

// Returns the first material of the target that the prism passes through.
Body ThroughFirstWall(const Prism& prism, const Body& target);

Body UpToFaces(const Prism& prism, const TopoDS_Shape& faces);

}  // namespace mechc::worker

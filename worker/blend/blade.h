#pragma once

#include "worker/blend/rail.h"

// A blade is a blend's spandrel, swept along one rail. It is cut from the body at a convex crease,
// and added to it at a concave one.
namespace mechc::worker {

struct Blade {
  // Throws Unsound if the crease is no rail, or has no room for the blend.
  Blade(const Crease& own, const Blending& blending);

  // Returns the place of one of the crease's ends.
  double PlaceOf(const CreaseEnd& end) const { return end.is_last ? rail.length() : 0; }

  // Makes the blade run this far past one of the crease's ends. It stops short if that is negative.
  void Overrun(const CreaseEnd& end, double distance);

  // Returns the blade's solids. There are none if its corners have left it no length.
  Shapes Solids() const;

  Crease crease;
  Rail rail;
  Spandrel tip;                     // This is the spandrel at the rail's start.
  std::array<double, 2> reach;      // The blade runs between these places on the rail.
  std::vector<TopoDS_Face> fences;  // The blade ends wherever it meets these faces' surfaces.
};

}  // namespace mechc::worker

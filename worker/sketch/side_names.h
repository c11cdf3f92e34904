#pragma once

#include "core/history/sketch.h"
#include "worker/kernel/chains.h"

// Names the curves of a sketch's outline, for the ids of the faces that they sweep. A name comes
// from what the caller wrote, such as a polygon's points, and not from the order of the curves.
namespace mechc::worker {

struct NamedSide {
  // Returns a point away from its ends, and away from where a loft may split it.
  gp_Pnt Point() const;

  Link link;
  std::string name;
};

using NamedSides = std::vector<NamedSide>;

// Returns the transform from a figure's own axes to its sketch's u and v.
gp_Trsf PlaceOf(const part::Sketch& sketch);

// Names the curves of the sketch's own figure, before it is grown or given a width.
NamedSides SidesOf(const part::Sketch& sketch, const std::vector<Chain>& chains);

// Names each curve after the first source that it lies on.
NamedSides Inheriting(const std::vector<Chain>& chains, const NamedSides& sources);

// Names each curve after the sources that it lies `distance` from. An arc round a corner is named
// after both the ends that meet there. The two flanks of a stroke are told apart.
NamedSides Offsetting(const std::vector<Chain>& chains, const NamedSides& sources, double distance,
                      bool is_stroke);

}  // namespace mechc::worker

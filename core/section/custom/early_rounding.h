#pragma once

#include "core/section/custom/given_radii.h"
#include "core/section/specification.h"

// This rounds those corners of polygons that must be rounded before the booleans.
// A point's radius rounds its own polygon, unless the point lies on a corner that several figures
// make together. Most corners are clear of every other figure, and come out the same if they are
// rounded after the booleans. Those are left until then, so that a script can edit their radii and
// a rejection can give the largest radius that keeps a wall. The rest are rounded here.
namespace mechc::custom {

// This maps each point that was rounded early to the arc that its radius made.
using EarlyArcs = std::map<RoundedPoint, Edge>;

// Finds each polygon whose radii round it into a whole circle, and replaces it by that circle.
EarlyArcs RoundCircles(const Drawing& drawing, std::vector<Ring>& figures);

// Rounds the corners that other figures reach into, and adds their arcs to `arcs`. `sharp` is the
// combination of the figures before this call. Returns whether any figure changed. It rejects a
// radius that does not fit its polygon.
bool RoundEntangledCorners(const Drawing& drawing, const Specification& spec,
                           const Combination& sharp, std::vector<Ring>& figures, EarlyArcs& arcs,
                           Rejection& rejection, const Checkpoint& checkpoint);

}  // namespace mechc::custom

#pragma once

#include "core/section/custom/given_radii.h"
#include "core/section/specification.h"

// Rounding a polygon's corners before the booleans.
//
// A point's radius rounds its own polygon, unless the point lies on a corner that several figures
// make together. Most corners are clear of every other figure, and come out the same if they are
// rounded after the booleans. Those are left until then, so that a script can edit their radii and
// a rejection can give the largest radius that keeps a wall. The rest are rounded here.
namespace mechc::custom {

// The arc that each point's radius made.
using EarlyArcs = std::map<RoundedPoint, Edge>;

// Replaces each polygon whose radii make a whole circle of it by that circle.
EarlyArcs RoundCircles(const Drawing& drawing, std::vector<Ring>& figures);

// Rounds the corners that other figures reach into, and adds their arcs. `sharp` is the combination
// of the figures as they are. Returns whether any changed. It rejects a radius that does not fit
// its polygon.
bool RoundEntangledCorners(const Drawing& drawing, const Specification& spec,
                           const Combination& sharp, std::vector<Ring>& figures, EarlyArcs& arcs,
                           Rejection& rejection, const Checkpoint& checkpoint);

}  // namespace mechc::custom

#pragma once

#include "core/intent/params.h"

// Reads the params that say where something lies: a plane, or a position and its turns.
namespace mechc::part {

struct Draft;

// These are "plane", "on" and "offset". With "on", the frame holds only the offset.
std::vector<Param> PlaneParams();
Frame ReadPlane(Params& params);
// Reads "on", if it is given.
std::optional<FacePlane> ReadFacePlane(Params& params, Draft& draft);

// This is like ReadPlane, but the frame's z is the positive third axis, which differs on xz.
Frame ReadUpwardPlane(Params& params);

// These are "x", "y", "z" and "rotate", which ReadPlacement reads.
std::vector<Param> PlacementParams();
Frame ReadPlacement(Params& params);

// These describe the objects that "plane" and "rotate" may hold.
const Kind& PlaneObject();
const Kind& TurnObject();

}  // namespace mechc::part

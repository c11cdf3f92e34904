#pragma once

#include "core/intent/params.h"

// Reads the params that say where something lies: a plane, or a position and its turns.
namespace mechc::part {

// These are "plane" and "offset", which ReadPlane reads.
std::vector<Param> PlaneParams();
Frame ReadPlane(Params& params);

// These are "x", "y", "z" and "rotate", which ReadPlacement reads.
std::vector<Param> PlacementParams();
Frame ReadPlacement(Params& params);

// These describe the objects that "plane" and "rotate" may hold.
const Kind& PlaneObject();
const Kind& TurnObject();

}  // namespace mechc::part

#pragma once

#include "worker/blend/blending.h"

// Makes the solids that give a blend when they are cut from a body or added to it.
namespace mechc::worker {

struct BlendTools {
  Shapes cutters;
  Shapes fillers;
};

// Each crease must be a rail of the solids. Throws Unsound.
BlendTools ToolsFor(const Blending& blending, const TopoDS_Shape& solids);

}  // namespace mechc::worker

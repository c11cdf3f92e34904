#pragma once

#include "worker/query/body.h"

// Copies of solids whose round faces are split into about quarter turns. The shape does not change.
namespace mechc::worker {

// Splits every round face. The kernel may spoil a sphere at its poles.
TopoDS_Shape InQuarters(const TopoDS_Shape& solids);
Body InQuarters(const Body& body);  // This one is checked, and throws Unsound.

// Splits only the spheres, by a boolean that leaves their poles sound. Throws Unsound if it cannot.
TopoDS_Shape WithSpheresInQuarters(const TopoDS_Shape& solids);

}  // namespace mechc::worker

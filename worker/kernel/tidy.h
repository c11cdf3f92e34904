#pragma once

#include "worker/query/body.h"

// Joins faces of one surface, and edges of one curve.
namespace mechc::worker {

// If this is false, the faces are never joined.
bool MayShareSurface(const TopoDS_Face& first, const TopoDS_Face& second);

// Returns nothing if there are none to join. The body's sound faces have passed the checks before.
// Throws Unsound.
std::optional<Body> Tidied(const Body& body, const Shapes& sound_faces = {});

}  // namespace mechc::worker

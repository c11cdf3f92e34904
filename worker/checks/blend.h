#pragma once

#include "worker/blend/blending.h"

// Checks a fillet or a chamfer against what it means, however it was made. Where the kernel cannot
// make two blends meet, it leaves a gap or a patch of another shape, and still reports success.
namespace mechc::worker {

// How closely the new faces must follow the rolling ball or the bevel, from the strictest down.
enum class Fit {
  kConstructed,  // They are exact, and the blend still touches each face beside its edges.
  kExact,        // They are exact, but the ball may run off a face, and a corner may be any patch.
  kClose,        // They may also be splines that are within 0.001 mm of the true surfaces.
  kFitted,       // They may also be off by a share of the size, as the kernel's splines are.
  kFittedToDisc  // A fillet may also be that of a disc that stays square to the edge.
};

struct BlendResult {
  const Body& before;
  const Body& after;
  const Blending& blending;  // It has every crease of `before` that was blended.
  const part::Step& maker;   // This made the new faces.
  Fit fit;
  Body::Heirs patches_at = Body::Unchanged;  // This gives the faces that were made for a vertex.
};

// Makes all the checks below, and that of the volume. Each throws Unsound.
void CheckBlend(const BlendResult& result);

// No blended edge may be left.
void CheckEdgesGone(const BlendResult& result);

// Only a face that touches the blended edges may go. The kernel drops a hole or a boss that stands
// wholly within a blend's strip.
void CheckNoFaceLost(const BlendResult& result);

// A face beside a blended edge may shrink to a line or a point, but the blend must reach that.
void CheckSidesTouched(const BlendResult& result, const Shapes& blend_faces);

// A blend may run into a face that adjoins one of its sides, but not through a wall into any other.
void CheckNoBreakthrough(const BlendResult& result, const Shapes& blend_faces);

}  // namespace mechc::worker

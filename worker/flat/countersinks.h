#pragma once

#include "worker/flat/boundary.h"

// A stack has no cones, so a countersink is cut as a counterbore of the same depth. Once the faces
// are traced, its wall and its seat give way to the cone between their far edges. The ring of
// material that this puts back is the countersink's wedge, which no later step may touch.
namespace mechc::worker::flat {

inline constexpr std::string_view kBrokenCountersink =
    "has or meets a countersink that an edge or another cut breaks";

double VolumeOfWedge(const part::Hole& hole);

// Turns each countersink's wall into its cone, and leaves its seat with no rings. Returns how many
// there were. Throws Declined unless each is whole.
size_t SinkCones(std::vector<TracedFace>& faces, const Stack& stack);

}  // namespace mechc::worker::flat

#include "worker/checks/volume_change.h"

#include "worker/io/notices.h"
#include "worker/kernel/integrals.h"

namespace mechc::worker {

// Rough volumes are enough to pass a step, but only exact ones can fail it.
void CheckVolumeChange(const Body& before, const Body& after, const Estimate& gain) {
  // The kernel's edges may lie this far off their faces, on the whole.
  constexpr double kSkinMm = 1e-5;
  if (std::abs(after.rough_volume() - before.rough_volume() - gain.value) <= gain.doubt) return;
  const MassProperties now = MassPropertiesOf(after.shape());
  const double change = now.volume - (before.empty() ? 0 : MassPropertiesOf(before.shape()).volume);
  if (std::abs(change - gain.value) > gain.doubt + kSkinMm * now.area)
    throw Unsound("its volume changed by the wrong amount");
}

}  // namespace mechc::worker

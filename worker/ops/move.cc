// Moves a whole body, with what is known of its holes.

#include "worker/kernel/transforms.h"
#include "worker/ops/ops.h"

namespace mechc::worker {

void Apply(const part::Move& /*move*/, const Work& work) {
  const gp_Trsf transform = TurnsOf(work.step.frame) * Shift(ToXyz(work.step.frame.origin));

  Workpiece& piece = work.piece;
  piece.body = piece.body.Copy(transform);
  for (Hollow& hollow : piece.hollows) hollow.place.PreMultiply(transform);
  for (Fill& fill : piece.fills) fill.place.PreMultiply(transform);
  Append(std::exchange(piece.copies, {}), work.model.moved_copies);
}

}  // namespace mechc::worker

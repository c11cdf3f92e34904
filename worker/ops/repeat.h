#pragma once

#include "worker/ops/ops.h"

// Unites the copies that a pattern or a mirror makes of a solid or of a whole body.
namespace mechc::worker {

// Returns a solid or a body in the place that a transform takes its original to.
using Copier = std::function<Body(const gp_Trsf& transform)>;

// Returns the copy for this instance, whose faces count as made by its patterns and mirrors too.
Body CopyFor(const part::Instance& instance, const Copier& copier);

// Adds copies to `piece`, in each of the task's places but the original's. The original has these
// holes. Returns the new copies.
Copies AddCopies(const Copier& copier, const std::vector<Hollow>& hollows, const part::Task& task,
                 Workpiece& piece);

}  // namespace mechc::worker

#include "worker/checks/kernel_limits.h"

#include <fmt/format.h>

#include "core/history/tasks.h"
#include "core/rejection/limits.h"
#include "worker/io/notices.h"

namespace mechc::worker {

void CheckKernelLimits(const part::History& history, std::string_view cause) {
  // The kernel's time for a boolean grows with the square of a face's edges.
  constexpr size_t kMostCorners = 2000;
  const std::string why = fmt::format("only a flat part may have more, and {}", cause);
  try {
    TasksOf(history, part::kMostKernelCopies);
  } catch (const part::TooManyCopies& excess) {
    throw Rejected(excess.InWords(
        fmt::format("to keep all patterns within {} copies; {}", part::kMostKernelCopies, why)));
  }
  for (const part::Sketch& sketch : history.sketches) {
    const auto* polygon = std::get_if<part::Corners>(&sketch.figure);
    if (polygon == nullptr || polygon->corners.size() <= kMostCorners) continue;
    const std::string path = sketch.path + ".params.points";
    const std::string subject = "the number of points in " + path;
    throw Rejected(PastLimit({.scope = Scope::kIntent,
                              .name = path,
                              .unit = "",
                              .value = static_cast<double>(polygon->corners.size()),
                              .subject = subject},
                             Reason::kOutOfRange, {Bound::kMax, kMostCorners},
                             "for the CAD kernel; " + why));
  }
}

}  // namespace mechc::worker

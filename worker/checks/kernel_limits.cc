#include "worker/checks/kernel_limits.h"

#include <fmt/format.h>

#include "core/rejection/limits.h"
#include "worker/io/notices.h"

namespace mechc::worker {
namespace {

// The kernel's time for a boolean grows with the square of a face's edges.
constexpr size_t kMostKernelCorners = 2000;

std::optional<Violation> ExcessIn(const part::History& history) {
  try {
    TasksOf(history, part::kMostKernelCopies);
  } catch (const part::TooManyCopies& excess) {
    return excess.InWords(
        fmt::format("to keep all patterns within {} copies", part::kMostKernelCopies));
  }
  for (const part::Sketch& sketch : history.sketches) {
    const auto* polygon = std::get_if<part::Corners>(&sketch.figure);
    if (polygon == nullptr || polygon->corners.size() <= kMostKernelCorners) continue;
    const std::string path = sketch.path + ".params.points";
    return PastLimit({.scope = Scope::kIntent,
                      .name = path,
                      .unit = "",
                      .value = static_cast<double>(polygon->corners.size()),
                      .subject = "the number of points in " + path},
                     Reason::kOutOfRange, {Bound::kMax, kMostKernelCorners});
  }
  return std::nullopt;
}

}  // namespace

void CheckKernelLimits(const part::History& history, const flat::Obstacle& obstacle) {
  std::optional<Violation> excess = ExcessIn(history);
  if (!excess) return;
  if (obstacle.is_idle) throw Rejected(obstacle.path, Reason::kTouchesNothing, obstacle.what);
  excess->message = fmt::format(
      "{} {}, so the part is not flat and has lower limits. Mend that step; otherwise {}",
      obstacle.path, obstacle.what, excess->message);
  throw Rejected(*std::move(excess));
}

}  // namespace mechc::worker

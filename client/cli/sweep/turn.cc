#include "client/cli/sweep/turn.h"

#include <cmath>
#include <ranges>

#include "client/cli/sweep/support.h"

namespace mechc::cli::sweep {
namespace {

// Turns that symmetry makes equal differ only by rounding, which is less than this share.
constexpr double kTieTolerance = 1e-13;

}  // namespace

Turned BestTurn(const v1::Loop& outer, const Envelope& room) {
  // These three are functions of the direction in the section that the turn brings onto +x.
  const Support along_x = Support::Of(outer).Width();
  const Support along_y = along_x.QuarterTurned();
  const Support share = Support::Max(along_x.Scaled(1 / room.x_mm), along_y.Scaled(1 / room.y_mm));

  // A turn by t brings the direction 360 - t onto +x, so the last candidate is the smallest turn.
  const std::vector<double> candidates = share.CandidatesForLeast();
  double best = candidates.back();
  double least = share.At(best);
  for (const double direction : std::views::reverse(candidates)) {
    const double needed = share.At(direction);
    if (needed < least * (1 - kTieTolerance)) {
      best = direction;
      least = needed;
    }
  }
  return {std::fmod(360 - Degrees(best), 180), {along_x.At(best), along_y.At(best)}};
}

}  // namespace mechc::cli::sweep

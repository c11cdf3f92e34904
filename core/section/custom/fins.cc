#include "core/section/custom/fins.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/geometry/thickness.h"

namespace mechc::custom {

std::optional<double> CheckFinsAndNecks(const Drawing& drawing, const SharpShape& sharp,
                                        const FinishedShape& finished, const Specification& spec,
                                        Rejection& rejection, const Checkpoint& checkpoint) {
  const double min_feature = spec.is_given[kMinFeature] ? spec.values[kMinFeature] : 0;
  const std::optional<FinOrNeck> thinnest = ThinnestFinOrNeck(
      mechc::LoopsOf(finished.shape), std::max(finished.least_wall, min_feature), checkpoint);
  if (!thinnest) return finished.least_wall;
  const double thickness = thinnest->Thickness();
  if (thickness >= min_feature - kToleranceMm) return std::min(thickness, finished.least_wall);

  // A channel is a convex hole, so the loop is one of the rings.
  const Ring& ring = sharp.rings.at(thinnest->loop);
  const size_t figure = std::max(DrawnBy(ring, thinnest->from), DrawnBy(ring, thinnest->to));
  Violation violation =
      FaultAt(drawing.Path(figure), Reason::kWallTooThin,
              fmt::format("leaves a fin or a neck of {} mm", Printable({Bound::kMax, thickness})),
              (thinnest->from + thinnest->to) / 2,
              fmt::format(" but must leave at least {} mm to meet min_feature_mm", min_feature));
  violation.value = thickness;
  violation.limit = {Bound::kMin, min_feature};
  violation.unit = "mm";
  rejection.Add(std::move(violation));
  return std::nullopt;
}

}  // namespace mechc::custom

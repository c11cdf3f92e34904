#include "core/section/radii.h"

#include <algorithm>
#include <cstdint>

#include <fmt/format.h>

#include "core/geometry/rounding.h"
#include "core/section/walls.h"

namespace mechc {
namespace {

// This class rounds one layout with any corner radius. The fillet is as asked, unless it must be
// smaller to fit beside that radius.
class Rounder {
 public:
  Rounder(const Values& values, const Layout& layout)
      : fillet_(values[kFillet]), min_wall_(values[kMinWall]), outline_(layout.outline) {
    if (!layout.bore.empty()) bore_.emplace(layout.bore);
    rounded_.shape.channels = ChannelLoops(values, layout.channels);
  }

  // A bore is convex, so all of its corners are fillets.
  double LargestCornerRadius() const { return outline_.LargestConvexRadius(); }

  double LargestFillet(double corner_radius) const {
    return std::min(outline_.LargestConcaveRadius(corner_radius),
                    bore_ ? bore_->LargestConcaveRadius(corner_radius) : kUnbounded);
  }

  // Rounds the layout, and says whether its walls are still thick enough. Rounding takes material
  // from the outline alone, so no other wall can have thinned.
  bool TryRadius(double corner_radius) {
    const Radii radii{corner_radius, std::min(fillet_, LargestFillet(corner_radius))};
    rounded_.shape.outline = outline_.Rounded(radii);
    rounded_.shape.bores.clear();
    if (bore_) rounded_.shape.bores.push_back(bore_->Rounded(radii));
    rounded_.outer_wall = OuterWall(rounded_.shape);
    return rounded_.outer_wall >= min_wall_ - kToleranceMm;
  }

  // Returns the result of the last call to TryRadius.
  RoundedShape Take() && { return std::move(rounded_); }

 private:
  double fillet_;
  double min_wall_;
  RoundablePolygon outline_;
  std::optional<RoundablePolygon> bore_;
  RoundedShape rounded_{};
};

// The reason names whatever sets the limit, so it is the same for every radius past that limit.
Violation CornerRadiusViolation(const Specification& spec, Rounder& rounder) {
  const Quantity radius = spec.QuantityAt(kCornerRadius);
  const double largest = rounder.LargestCornerRadius();
  if (rounder.TryRadius(largest)) {
    return PastLimit(radius, Reason::kRadiusDoesNotFit, {Bound::kMax, largest},
                     "to fit the outline's edges");
  }
  return PastLimit(
      radius, Reason::kWallTooThin,
      {Bound::kMax, LargestThatPasses(largest, [&](double r) { return rounder.TryRadius(r); })},
      fmt::format("to keep every wall {} mm thick", spec.values[kMinWall]));
}

}  // namespace

double LargestThatPasses(double failing_radius, const std::function<bool(double)>& passes) {
  constexpr double kStepsPerMm = 1e6;
  const auto radius = [](int64_t steps) { return static_cast<double>(steps) / kStepsPerMm; };
  int64_t good = 0;
  auto bad = static_cast<int64_t>(std::ceil(failing_radius * kStepsPerMm));
  while (bad - good > 1) {
    const int64_t middle = (good + bad) / 2;
    (passes(radius(middle)) ? good : bad) = middle;
  }
  return radius(good);
}

std::optional<RoundedShape> ApplyRadii(const Specification& spec, const Layout& layout,
                                       Rejection& rejection) {
  Rounder rounder(spec.values, layout);
  const double asked = spec.values[kCornerRadius];
  const double corner_radius = std::min(asked, rounder.LargestCornerRadius());
  if (asked > corner_radius + kToleranceMm || !rounder.TryRadius(corner_radius)) {
    rejection.Add(CornerRadiusViolation(spec, rounder));
    return std::nullopt;
  }

  const double largest_fillet = rounder.LargestFillet(corner_radius);
  if (spec.values[kFillet] > largest_fillet + kToleranceMm) {
    const bool is_crowded = largest_fillet < rounder.LargestFillet(0);
    rejection.Add(PastLimit(
        spec.QuantityAt(kFillet), Reason::kRadiusDoesNotFit, {Bound::kMax, largest_fillet},
        is_crowded ? fmt::format("to fit beside a corner_radius_mm of {}", asked)
                   : "to fit the edges at each concave corner"));
    return std::nullopt;
  }
  return std::move(rounder).Take();
}

}  // namespace mechc

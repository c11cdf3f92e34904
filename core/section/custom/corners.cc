#include "core/section/custom/corners.h"

#include <algorithm>

#include <fmt/format.h>

namespace mechc::custom {

Corners::Corners(const Drawing& drawing, const SharpShape& shape, const Specification& spec)
    : drawing_(drawing), spec_(spec) {
  const auto as_drawn = [](const GivenRadius& given) { return given.points.front(); };
  for (const auto& [corner, given] : shape.radii) given_.push_back(given);
  std::ranges::sort(given_, {}, as_drawn);
  for (size_t ring = 0; ring < shape.rings.size(); ++ring) {
    const RoundablePath& path = paths_.emplace_back(PathOf(shape.rings[ring]));
    std::vector<size_t>& knobs = knobs_.emplace_back();
    for (size_t side = 0; side < shape.rings[ring].size(); ++side) {
      if (const auto own = shape.radii.find({ring, side}); own != shape.radii.end()) {
        knobs.push_back(std::ranges::lower_bound(given_, as_drawn(own->second), {}, as_drawn) -
                        given_.begin());
      } else {
        knobs.push_back(path.IsConvex(side) ? corner_radius_knob() : fillet_knob());
      }
    }
  }
}

std::vector<Corners::Largest> Corners::LargestThatFit(size_t first, size_t end,
                                                      const Settings& settings) const {
  std::vector<Largest> largest(settings.size());
  for (size_t ring = 0; ring < paths_.size(); ++ring) {
    const RoundablePath& path = paths_[ring];
    const std::vector<size_t>& knobs = knobs_[ring];
    const auto fit = [&](size_t corner, size_t other, size_t side) {
      const size_t knob = knobs[corner];
      if (knob < first || knob >= end || settings[knob] == 0 || !path.IsCorner(corner)) return;
      const auto largest_beside = [&](std::optional<double> at_other) {
        const double ceiling = std::min(settings[knob], kLargestRadiusMm);
        return corner == side ? path.LargestRadius(side, std::nullopt, at_other, ceiling)
                              : path.LargestRadius(side, at_other, std::nullopt, ceiling);
      };
      double radius = knobs[other] == knob
                          ? 0
                          : largest_beside(knobs[other] < end ? settings[knobs[other]] : 0);
      // Of two that are judged together, each may have the radius at which they would be equal.
      if (knobs[other] >= first && knobs[other] < end) {
        radius = std::max(radius, largest_beside(std::nullopt));
      }
      Largest& least = largest[knob];
      if (radius < least.radius) {
        least = {radius, path.SideAfter(corner).from, path.SideAfter(side).PathLength(),
                 least.forgiven};
      }
      const double slack = 0.4 * kNothingMm / std::max(path.Bite(corner), 1.0);
      least.forgiven = std::min(least.forgiven, radius + slack);
    };
    for (size_t start = 0; start < knobs.size(); ++start) {
      const size_t next = (start + 1) % knobs.size();
      fit(start, next, start);
      fit(next, start, start);
    }
  }
  return largest;
}

Corners::Fitted Corners::Fit() const {
  Fitted fitted;
  auto& [settings, overruns] = fitted;
  for (const GivenRadius& given : given_) settings.push_back(given.value);
  settings.insert(settings.end(), {spec_.values[kCornerRadius], spec_.values[kFillet]});

  size_t knob = 0;
  for (const size_t end : {corner_radius_knob(), fillet_knob(), settings.size()}) {
    const bool is_judged = overruns.empty();
    const std::vector<Largest> largest = LargestThatFit(knob, end, settings);
    for (; knob < end; ++knob) {
      const auto [limit, place, side, forgiven] = largest[knob];
      if (is_judged && settings[knob] > forgiven) overruns.push_back({knob, place, side});
      settings[knob] = std::min(settings[knob], limit);
    }
  }
  return fitted;
}

Corners::Rounded Corners::Round(const Settings& settings) const {
  Rounded rounded;
  for (size_t ring = 0; ring < paths_.size(); ++ring) {
    std::vector<double> radii;
    for (const size_t knob : knobs_[ring]) radii.push_back(settings[knob]);
    auto [loop, corners] = paths_[ring].Round(radii);
    rounded.loops.push_back(std::move(loop));
    std::vector<std::optional<Arc>>& arcs = rounded.arcs.emplace_back();
    for (const std::optional<size_t> side : corners) {
      std::optional<Arc>& arc = arcs.emplace_back();
      if (side) arc = {{ring, *side}, paths_[ring].SideAfter(*side).from, knobs_[ring][*side]};
    }
  }
  return rounded;
}

Spandrel Corners::SpandrelOf(const Arc& arc, const Settings& settings) const {
  return paths_[arc.corner.ring].SpandrelAt(arc.corner.side, settings[arc.knob]);
}

Corners::Settings Corners::WithoutConvex(Settings settings) const {
  for (size_t ring = 0; ring < paths_.size(); ++ring) {
    for (size_t corner = 0; corner < knobs_[ring].size(); ++corner) {
      if (paths_[ring].IsConvex(corner)) settings[knobs_[ring][corner]] = 0;
    }
  }
  return settings;
}

void Corners::Reject(const Overrun& overrun, double limit, Rejection& rejection) const {
  Reject(overrun.knob, Reason::kRadiusDoesNotFit, limit,
         fmt::format("to fit a {:g} mm side of the corner", overrun.side), overrun.corner,
         rejection);
}

void Corners::Reject(size_t knob, Reason reason, double limit, std::string_view purpose,
                     Point place, Rejection& rejection) const {
  const auto reject = [&](const Quantity& radius) {
    Violation violation = PastLimit(radius, reason, {Bound::kMax, limit},
                                    fmt::format("{} at {}", purpose, Printable(place)));
    violation.place = place;
    rejection.Add(std::move(violation));
  };
  if (knob >= given_.size()) {
    return reject(spec_.QuantityAt(knob == fillet_knob() ? kFillet : kCornerRadius));
  }
  for (const auto& [polygon, point] : given_[knob].points) {
    reject({Scope::kCustom, drawing_.Path(polygon, point, "radius_mm"), "mm", given_[knob].value});
  }
}

}  // namespace mechc::custom

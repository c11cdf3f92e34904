#include "core/section/custom/corners.h"

#include <algorithm>

#include <fmt/format.h>

namespace mechc::custom {

// The fillets at both ends of a side may overrun it by this, and still stay under kNothingMm.
constexpr double kToleratedOverrunMm = 0.4 * kNothingMm;

Corners::Corners(const Drawing& drawing, const SharpShape& shape, const Specification& spec)
    : drawing_(drawing), spec_(spec) {
  const auto as_drawn = [](const GivenRadius& given) { return given.points.front(); };
  for (const auto& [corner, given] : shape.radii) given_.push_back(given);
  std::ranges::sort(given_, {}, as_drawn);
  for (size_t ring = 0; ring < shape.rings.size(); ++ring) {
    const RoundablePath& path = paths_.emplace_back(PathOf(shape.rings[ring]));
    std::vector<size_t>& inputs = inputs_.emplace_back();
    for (size_t side = 0; side < shape.rings[ring].size(); ++side) {
      if (const auto own = shape.radii.find({ring, side}); own != shape.radii.end()) {
        inputs.push_back(std::ranges::lower_bound(given_, as_drawn(own->second), {}, as_drawn) -
                         given_.begin());
      } else {
        inputs.push_back(path.IsConvex(side) ? corner_radius_input() : fillet_input());
      }
    }
  }
}

std::vector<Corners::Largest> Corners::LargestThatFit(size_t first, size_t end,
                                                      const Settings& settings) const {
  std::vector<Largest> largest(settings.size());
  for (size_t ring = 0; ring < paths_.size(); ++ring) {
    const RoundablePath& path = paths_[ring];
    const std::vector<size_t>& inputs = inputs_[ring];
    const auto fit = [&](size_t corner, size_t other, size_t side) {
      const size_t input = inputs[corner];
      if (input < first || input >= end || settings[input] == 0 || !path.IsCorner(corner)) return;
      const auto largest_beside = [&](std::optional<double> at_other) {
        const double ceiling = std::min(settings[input], kLargestRadiusMm);
        return corner == side ? path.LargestRadius(side, std::nullopt, at_other, ceiling)
                              : path.LargestRadius(side, at_other, std::nullopt, ceiling);
      };
      double radius = inputs[other] == input
                          ? 0
                          : largest_beside(inputs[other] < end ? settings[inputs[other]] : 0);
      // Two radii that are fitted together may each be as large as if both were equal.
      if (inputs[other] >= first && inputs[other] < end) {
        radius = std::max(radius, largest_beside(std::nullopt));
      }
      Largest& least = largest[input];
      if (radius < least.radius) {
        least = {radius, path.SideAfter(corner).from, path.SideAfter(side).PathLength(),
                 least.tolerated};
      }
      const double slack = kToleratedOverrunMm / std::max(path.Bite(corner), 1.0);
      least.tolerated = std::min(least.tolerated, radius + slack);
    };
    for (size_t start = 0; start < inputs.size(); ++start) {
      const size_t next = (start + 1) % inputs.size();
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

  size_t input = 0;
  for (const size_t end : {corner_radius_input(), fillet_input(), settings.size()}) {
    const bool is_judged = overruns.empty();
    const std::vector<Largest> largest = LargestThatFit(input, end, settings);
    for (; input < end; ++input) {
      const auto [limit, place, side, tolerated] = largest[input];
      if (is_judged && settings[input] > tolerated) overruns.push_back({input, place, side});
      settings[input] = std::min(settings[input], limit);
    }
  }
  return fitted;
}

Corners::Rounded Corners::Round(const Settings& settings) const {
  Rounded rounded;
  for (size_t ring = 0; ring < paths_.size(); ++ring) {
    std::vector<double> radii;
    for (const size_t input : inputs_[ring]) radii.push_back(settings[input]);
    auto [loop, corners] = paths_[ring].Round(radii);
    rounded.loops.push_back(std::move(loop));
    std::vector<std::optional<Arc>>& arcs = rounded.arcs.emplace_back();
    for (const std::optional<size_t> side : corners) {
      std::optional<Arc>& arc = arcs.emplace_back();
      if (side) arc = {{ring, *side}, paths_[ring].SideAfter(*side).from, inputs_[ring][*side]};
    }
  }
  return rounded;
}

Spandrel Corners::SpandrelOf(const Arc& arc, const Settings& settings) const {
  return paths_[arc.corner.ring].SpandrelAt(arc.corner.side, settings[arc.input]);
}

Corners::Settings Corners::WithoutConvex(Settings settings) const {
  for (size_t ring = 0; ring < paths_.size(); ++ring) {
    for (size_t corner = 0; corner < inputs_[ring].size(); ++corner) {
      if (paths_[ring].IsConvex(corner)) settings[inputs_[ring][corner]] = 0;
    }
  }
  return settings;
}

void Corners::Reject(const Overrun& overrun, double limit, Rejection& rejection) const {
  Reject(overrun.input, Reason::kRadiusDoesNotFit, limit,
         fmt::format("to fit a {:g} mm side of the corner", overrun.side), overrun.corner,
         rejection);
}

void Corners::Reject(size_t input, Reason reason, double limit, std::string_view purpose,
                     Point place, Rejection& rejection) const {
  const auto reject = [&](const Quantity& radius) {
    Violation violation = PastLimit(radius, reason, {Bound::kMax, limit},
                                    fmt::format("{} at {}", purpose, Printable(place)));
    violation.place = place;
    rejection.Add(std::move(violation));
  };
  if (input >= given_.size()) {
    return reject(spec_.QuantityAt(input == fillet_input() ? kFillet : kCornerRadius));
  }
  for (const auto& [polygon, point] : given_[input].points) {
    reject({Scope::kCustom, drawing_.Path(polygon, point, "radius_mm"), "mm", given_[input].value});
  }
}

}  // namespace mechc::custom

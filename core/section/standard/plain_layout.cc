#include "core/section/standard/plain_layout.h"

#include <algorithm>
#include <numbers>
#include <ranges>

#include <fmt/format.h>

namespace mechc {
namespace {

// Rejects the size unless it is kSmallestPlainMm more than what `count` thicknesses take of it.
bool Holds(const Specification& spec, size_t size, int count, size_t thickness,
           Rejection& rejection) {
  const double least = count * spec.values[thickness] + kSmallestPlainMm;
  if (spec.values[size] >= least - kToleranceMm) return true;
  rejection.Add(PastLimit(spec.QuantityAt(size), Reason::kSizeTooSmall, {Bound::kMin, least},
                          fmt::format("for a {} of {}", spec.profile->parameters[thickness].name,
                                      spec.values[thickness])));
  return false;
}

bool IsAtMost(const Specification& spec, size_t position, double most, std::string_view purpose,
              Rejection& rejection) {
  if (spec.values[position] <= most + kToleranceMm) return true;
  rejection.Add(
      PastLimit(spec.QuantityAt(position), Reason::kOutOfRange, {Bound::kMax, most}, purpose));
  return false;
}

// Returns the corners of the upper flange's right side, from its root up to y = `top`. The flange
// stands out on `sides` sides of the web, and there are `count` flanges.
PlainRing Flange(const Specification& spec, int sides, int count, double top,
                 Rejection& rejection) {
  const Values& values = spec.values;
  const bool is_deep_enough = Holds(spec, flanged::kDepth, count, flanged::kFlange, rejection);
  if (!Holds(spec, flanged::kWidth, 1, flanged::kWeb, rejection) || !is_deep_enough) return {};

  const double root_x = values[flanged::kWeb] / sides;
  const double toe_x = values[flanged::kWidth] / sides;
  if (!IsAtMost(spec, flanged::kFromToe, toe_x - root_x, "to lie on the flange", rejection)) {
    return {};
  }
  const double thickness = values[flanged::kFlange];
  const double to_toe = values[flanged::kFromToe];
  const double to_root = toe_x - root_x - to_toe;
  const double thickest = (values[flanged::kDepth] - kSmallestPlainMm) / count;
  const auto slope = [](double rise, double run) {
    return run > kToleranceMm ? Degrees(std::atan2(std::max(rise, 0.0), run)) : 90;
  };
  const double steepest =
      std::min(slope(thickness - kSmallestPlainMm, to_toe), slope(thickest - thickness, to_root));
  if (!IsAtMost(spec, flanged::kSlope, steepest, "to leave a toe and a web", rejection)) return {};

  const double rise = std::tan(Radians(values[flanged::kSlope]));
  return {{{root_x, top - thickness - rise * to_root}, flanged::kRoot},
          {{toe_x, top - thickness + rise * to_toe}, flanged::kToe},
          {{toe_x, top}}};
}

// Returns the corners, and then their mirror image in reverse. `signs` multiply x and y.
PlainRing WithMirrorImage(const PlainRing& half, Point signs) {
  PlainRing whole = half;
  for (const auto& [at, radius] : std::views::reverse(half)) {
    whole.push_back({{at.x * signs.x, at.y * signs.y}, radius});
  }
  return whole;
}

// Returns the lower flange and then the upper one, as they are met on the way up the right side.
PlainRing BothFlanges(const PlainRing& upper) {
  PlainRing both = WithMirrorImage(upper, {1, -1});
  std::ranges::rotate(both, both.begin() + std::ssize(upper));
  return both;
}

PlainRing CentredRectangle(double width, double depth, size_t radius) {
  return WithMirrorImage({{{width / 2, -depth / 2}, radius}, {{width / 2, depth / 2}, radius}},
                         {-1, 1});
}

PlainRing AsBore(PlainRing ring) {
  std::ranges::reverse(ring);
  return ring;
}

}  // namespace

std::vector<PlainRing> LayOutI(const Specification& spec, Rejection& rejection) {
  const PlainRing flange = Flange(spec, 2, 2, spec.values[flanged::kDepth] / 2, rejection);
  if (flange.empty()) return {};
  return {WithMirrorImage(BothFlanges(flange), {-1, 1})};
}

std::vector<PlainRing> LayOutChannel(const Specification& spec, Rejection& rejection) {
  const double top = spec.values[flanged::kDepth] / 2;
  PlainRing ring = BothFlanges(Flange(spec, 1, 2, top, rejection));
  if (ring.empty()) return {};
  ring.insert(ring.end(), {{{0, top}}, {{0, -top}}});
  return {ring};
}

std::vector<PlainRing> LayOutTee(const Specification& spec, Rejection& rejection) {
  PlainRing half = Flange(spec, 2, 1, 0, rejection);
  if (half.empty()) return {};
  const Point foot{spec.values[flanged::kWeb] / 2, -spec.values[flanged::kDepth]};
  half.insert(half.begin(), PlainCorner{foot});
  return {WithMirrorImage(half, {-1, 1})};
}

std::vector<PlainRing> LayOutAngle(const Specification& spec, Rejection& rejection) {
  for (const size_t leg : {angle::kDepth, angle::kWidth}) {
    Holds(spec, leg, 1, angle::kThickness, rejection);
  }
  if (!rejection.empty()) return {};
  const double depth = spec.values[angle::kDepth];
  const double width = spec.values[angle::kWidth];
  const double thickness = spec.values[angle::kThickness];
  return {{{{0, 0}},
           {{width, 0}},
           {{width, thickness}, angle::kToe},
           {{thickness, thickness}, angle::kRoot},
           {{thickness, depth}, angle::kToe},
           {{0, depth}}}};
}

std::vector<PlainRing> LayOutTube(const Specification& spec, Rejection& rejection) {
  for (const size_t side : {tube::kDepth, tube::kWidth}) {
    Holds(spec, side, 2, tube::kWall, rejection);
  }
  if (!rejection.empty()) return {};
  const double depth = spec.values[tube::kDepth];
  const double width = spec.values[tube::kWidth];
  const double wall = spec.values[tube::kWall];
  // Across a corner, the wall is sqrt(2) wall - (sqrt(2) - 1) (outer radius - inner radius).
  constexpr double kRoot2 = std::numbers::sqrt2;
  const double most = spec.values[tube::kInner] + (kRoot2 * wall - kSmallestPlainMm) / (kRoot2 - 1);
  const double outer = spec.values[tube::kOuter];
  if (outer > most + kToleranceMm && most < std::min(depth, width) / 2) {
    rejection.Add(PastLimit(spec.QuantityAt(tube::kOuter), Reason::kWallTooThin,
                            {Bound::kMax, most}, "to leave a wall outside inner_radius_mm"));
    return {};
  }
  return {CentredRectangle(width, depth, tube::kOuter),
          AsBore(CentredRectangle(width - 2 * wall, depth - 2 * wall, tube::kInner))};
}

std::vector<PlainRing> LayOutPipe(const Specification& spec, Rejection& rejection) {
  if (!Holds(spec, round_bar::kDiameter, 2, round_bar::kWall, rejection)) return {};
  const double outer = spec.values[round_bar::kDiameter];
  const double inner = outer - 2 * spec.values[round_bar::kWall];
  return {CentredRectangle(outer, outer, kFullRadius),
          AsBore(CentredRectangle(inner, inner, kFullRadius))};
}

std::vector<PlainRing> LayOutRod(const Specification& spec, Rejection& /*rejection*/) {
  const double diameter = spec.values[round_bar::kDiameter];
  return {CentredRectangle(diameter, diameter, kFullRadius)};
}

}  // namespace mechc

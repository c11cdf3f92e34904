// A spoke profile has equal limbs that run out from the origin.

#include <algorithm>

#include "core/section/catalogue.h"

namespace mechc::profiles {
namespace {

enum : size_t { kAngle = kFirstOwnParameter, kArm };

Smallest SmallestArm(const Values& values, double narrowest_angle) {
  const Strip strip(values);
  return std::max<Smallest>(
      {strip.Mitre(narrowest_angle) + strip.ChannelToTip(), Smallest::kStrap},
      {strip.thickness / 2 * Cot(narrowest_angle / 2) + strip.thickness, Smallest::kLimb});
}

// `directions` run counter-clockwise.
Layout Spokes(const Values& values, std::initializer_list<Point> directions) {
  const Strip strip(values);
  Layout layout{.extras = {values[kArm], values[kArm] - strip.ChannelToTip()}};
  Point previous = *std::rbegin(directions);
  for (const Point direction : directions) {
    layout.outline.push_back(strip.Crotch({}, previous, direction));
    strip.AddLimb({}, direction, values[kArm], layout);
    previous = direction;
  }
  return layout;
}

Smallest SmallestYArm(const Values& values) {
  return SmallestArm(values, std::min(values[kAngle], 180 - values[kAngle] / 2));
}

Layout LayOutY(const Values& values) {
  const Point right = Direction(90 - values[kAngle] / 2);
  return Spokes(values, {right, {-right.x, right.y}, {0, -1}});
}

Smallest SmallestCrossArm(const Values& values) {
  return SmallestArm(values, std::min(values[kAngle], 180 - values[kAngle]));
}

Layout LayOutCross(const Values& values) {
  const Point second = Direction(values[kAngle]);
  return Spokes(values, {{1, 0}, second, {-1, 0}, -second});
}

Parameter Arm(Smallest (*smallest)(const Values&)) {
  return Size("arm_mm", "The length of each arm from the origin to its tip, in mm.", smallest);
}

std::vector<Extra> SpokeExtras() {
  return {{"SPOKE_LENGTH_MM", "From the origin to the tip of each arm"},
          {"SPOKE_HUB_MM", "From the origin to a channel's inner end"},
          WebExtra("SPOKE_WEB_MM")};
}

}  // namespace

Profile Y() {
  return {.family = "3x",
          .name = "Y",
          .description = "Three equal arms: one down, and two spread evenly about +y",
          .parameters = CommonParametersAnd(
              {Angle("spread_deg", "The angle between the upper arms, in degrees.", 120, 30, 170),
               Arm(SmallestYArm)}),
          .extras = SpokeExtras(),
          .lay_out = LayOutY};
}

Profile Cross() {
  return {.family = "4x",
          .name = "Cross",
          .description = "Four equal arms on two lines through the origin, one of them along x",
          .parameters = CommonParametersAnd(
              {Angle("angle_deg", "The angle from +x to the next arm, in degrees.", 90, 30, 150),
               Arm(SmallestCrossArm)}),
          .extras = SpokeExtras(),
          .lay_out = LayOutCross};
}

}  // namespace mechc::profiles

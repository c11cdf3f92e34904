// The A Frame has two legs that run down from an apex, past a crossbar, and end as feet.

#include <algorithm>

#include "core/section/catalogue.h"

namespace mechc::profiles {
namespace {

enum : size_t { kApexAngle = kFirstOwnParameter, kSpan, kFoot };

// Returns the angle between a leg and the crossbar, inside the bore.
double BaseAngle(const Values& values) { return 90 - values[kApexAngle] / 2; }

// Returns the distance from the centrelines' apex to where a foot stands clear of the crossbar.
double Root(const Values& values, const Strip& strip) {
  const double angle = BaseAngle(values);
  return values[kSpan] / (2 * Direction(angle).x) + strip.thickness / 2 * Tan(angle / 2);
}

Smallest SmallestSpan(const Values& values) {
  const Strip strip(values);
  const double angle = BaseAngle(values);
  return std::max<Smallest>(
      {strip.channel_width + 2 * strip.Butt(angle), Smallest::kStrap},
      {(strip.thickness + kSmallestBoreMm) * Cot(angle / 2), Smallest::kBore});
}

Smallest SmallestFoot(const Values& values) {
  const Strip strip(values);
  return std::max<Smallest>(
      {strip.Mitre(values[kApexAngle]) + strip.ChannelToTip() - Root(values, strip),
       Smallest::kStrap},
      {strip.thickness, Smallest::kLimb});
}

Layout LayOut(const Values& values) {
  const Strip strip(values);
  const double angle = BaseAngle(values);
  const double half_span = values[kSpan] / 2;
  const double inradius = half_span * Tan(angle / 2);
  const double leg = Root(values, strip) + values[kFoot];

  const Point apex{0, half_span * Tan(angle) - inradius};
  const Point left_joint{-half_span, -inradius};
  const Point right_joint{half_span, -inradius};
  const Point down_left = -Direction(angle);
  const Point down_right{-down_left.x, down_left.y};

  Layout layout{.bore = strip.BoreWithin({left_joint, right_joint, apex}),
                .extras = {values[kSpan], values[kFoot], leg, 2 * inradius - strip.thickness}};
  layout.outline.push_back(strip.Crotch(apex, -down_left, -down_right));
  strip.AddLimb(apex, down_left, leg, layout);
  layout.outline.push_back(strip.Crotch(left_joint, down_left, {1, 0}));
  layout.channels.push_back({{0, -inradius}, {1, 0}});
  layout.outline.push_back(strip.Crotch(right_joint, {-1, 0}, down_right));
  strip.AddLimb(apex, down_right, leg, layout);
  return layout;
}

}  // namespace

Profile AFrame() {
  return {.family = "3x",
          .name = "A Frame",
          .description = "Two legs down from an apex, joined by a crossbar along x",
          .parameters = CommonParametersAnd(
              {Angle("apex_angle_deg", "The angle between the legs, in degrees.", 50, 30, 100),
               Size("span_mm", "The crossbar's length between the legs' centrelines, in mm.",
                    SmallestSpan),
               Size("foot_mm", "The length of each foot from its root to its tip, in mm.",
                    SmallestFoot)}),
          .extras = {{"AF_SPAN_MM", "The crossbar, between the legs' centrelines"},
                     {"AF_FOOT_MM", "From the root of each foot to its tip"},
                     {"AF_LEG_MM", "From the centrelines' apex to the tip of a foot"},
                     {"AF_BORE_MM", "Diameter of the largest circle in the bore"},
                     WebExtra("AF_WEB_MM")},
          .lay_out = LayOut};
}

}  // namespace mechc::profiles

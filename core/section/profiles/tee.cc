// The T has a flange of two limbs along x, and a stem that hangs from between them.

#include <algorithm>

#include "core/section/catalogue.h"

namespace mechc::profiles {
namespace {

enum : size_t { kFlange = kFirstOwnParameter, kDepth };

Smallest SmallestFlange(const Values& values) {
  const Strip strip(values);
  return std::max<Smallest>({strip.web + 2 * strip.ChannelToTip(), Smallest::kStrap},
                            {3 * strip.thickness, Smallest::kLimb});
}

Smallest SmallestDepth(const Values& values) {
  const Strip strip(values);
  return std::max<Smallest>(
      {strip.thickness / 2 + strip.Butt(90) + strip.ChannelToTip(), Smallest::kStrap},
      {2 * strip.thickness, Smallest::kLimb});
}

Layout LayOut(const Values& values) {
  constexpr Point kLeft{-1, 0};
  constexpr Point kDown{0, -1};
  constexpr Point kRight{1, 0};
  const Strip strip(values);
  Layout layout{.extras = {values[kFlange], values[kDepth]}};
  strip.AddLimb({}, kLeft, values[kFlange] / 2, layout);
  layout.outline.push_back(strip.Crotch({}, kLeft, kDown));
  strip.AddLimb({}, kDown, values[kDepth] - strip.thickness / 2, layout);
  layout.outline.push_back(strip.Crotch({}, kDown, kRight));
  strip.AddLimb({}, kRight, values[kFlange] / 2, layout);
  return layout;
}

}  // namespace

Profile T() {
  return {.family = "3x",
          .name = "T",
          .description = "A flange along x, with a stem down from its middle",
          .parameters = CommonParametersAnd(
              {Size("flange_mm", "The flange's width from tip to tip, in mm.", SmallestFlange),
               Size("depth_mm", "The depth from the flange's top to the stem's tip, in mm.",
                    SmallestDepth)}),
          .extras = {{"T_FLANGE_MM", "The flange, from tip to tip"},
                     {"T_DEPTH_MM", "From the top of the flange to the stem's tip"},
                     WebExtra("T_WEB_MM")},
          .lay_out = LayOut};
}

}  // namespace mechc::profiles

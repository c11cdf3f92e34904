#include "core/section/catalogue.h"

namespace mechc {

const Profile& CustomProfile() {
  static const Profile custom = [] {
    std::vector<Parameter> parameters = CommonParametersAnd(
        {{.name = "min_feature_mm",
          .unit = "mm",
          .description = "The thinnest fin or neck to allow, in mm. It has no default.",
          .kind = Parameter::kOptional,
          .min = 0}});
    for (const size_t radius : {kFillet, kCornerRadius}) {
      parameters[radius].default_value = 0;
      parameters[radius].default_rule = {};
    }
    parameters[kFillet].description = "The default radius of every concave corner, in mm.";
    parameters[kCornerRadius].description = "The default radius of every convex corner, in mm.";
    for (const size_t wall : {kWall, kEdgeWall, kWeb}) parameters[wall].kind = Parameter::kAbsent;
    return Profile{.family = "",
                   .name = "Custom",
                   .description = "The caller's own shape: solids less voids, with channels",
                   .parameters = std::move(parameters),
                   .extras = {},
                   .lay_out = nullptr};
  }();
  return custom;
}

}  // namespace mechc

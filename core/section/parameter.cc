#include "core/section/parameter.h"

#include <algorithm>
#include <stdexcept>

namespace mechc {
namespace {

constexpr double kThickestWallMm = 20;

// The rows are in the order of CommonParameter.
constexpr std::array<Parameter, kFirstOwnParameter> kCommonParameters{{
    {.name = "strap_width_mm",
     .unit = "mm",
     .description = "The width of one strap, in mm.",
     .min = 3,
     .max = 100,
     .default_rule = {"the strap's width", [](const Values& v) { return v.strap->width_mm; }}},
    {.name = "strap_thickness_mm",
     .unit = "mm",
     .description = "The thickness of one strap, in mm.",
     .min = 0.1,
     .max = 5,
     .default_rule = {"the strap's thickness",
                      [](const Values& v) { return v.strap->thickness_mm; }}},
    {.name = "bundle_count",
     .unit = "",
     .description = "The number of straps stacked in each channel.",
     .kind = Parameter::kCount,
     .min = 1,
     .max = 20,
     .default_value = 1},
    {.name = "clearance_mm",
     .unit = "mm",
     .description = "The gap over each face of the bundle of straps, in mm.",
     .min = 0,
     .max = 2,
     .default_value = 0.25},
    {.name = "edge_clearance_mm",
     .unit = "mm",
     .description = "The gap at each edge of the bundle of straps, in mm.",
     .min = 0,
     .max = 2,
     .default_rule = {"clearance_mm", [](const Values& v) { return v[kClearance]; }}},
    {.name = "min_wall_mm",
     .unit = "mm",
     .description = "The thinnest wall that the printer can make, in mm.",
     .min = 0.1,
     .max = 10,
     .default_value = 0.8},
    {.name = "wall_mm",
     .unit = "mm",
     .description = "The thickness of the wall over each face of a channel, in mm.",
     .kind = Parameter::kThickness,
     .max = kThickestWallMm,
     .default_rule = {"max(1.2, min_wall_mm)",
                      [](const Values& v) { return std::max(kDefaultWallMm, v[kMinWall]); }}},
    {.name = "edge_wall_mm",
     .unit = "mm",
     .description = "The wall's thickness from a channel to its limb's tip, in mm.",
     .kind = Parameter::kThickness,
     .max = kThickestWallMm,
     .default_rule = {"wall_mm", [](const Values& v) { return v[kWall]; }}},
    {.name = "web_mm",
     .unit = "mm",
     .description = "The least thickness of material between two channels, in mm.",
     .kind = Parameter::kThickness,
     .max = kThickestWallMm,
     .default_rule = {"wall_mm", [](const Values& v) { return v[kWall]; }}},
    {.name = "fillet_mm",
     .unit = "mm",
     .description = "The radius of every concave corner outside the channels, in mm.",
     .kind = Parameter::kRadius,
     .min = 0,
     .default_value = 1},
    {.name = "corner_radius_mm",
     .unit = "mm",
     .description = "The radius of every convex corner, in mm.",
     .kind = Parameter::kRadius,
     .min = 0,
     .default_rule = {"min(wall_mm, edge_wall_mm) / 2",
                      [](const Values& v) { return std::min(v[kWall], v[kEdgeWall]) / 2; }}},
}};

}  // namespace

std::string_view Parameter::MinRule() const {
  if (kind == kThickness) return kCommonParameters[kMinWall].name;
  return kind == kSize ? "the smallest that fits" : "";
}

std::string_view Parameter::MaxRule() const {
  if (kind == kOptional) return "the thinnest in the shape";
  return kind == kRadius ? "the largest that fits" : "";
}

Parameter Angle(std::string_view name, std::string_view description, double default_value,
                double min, double max) {
  return {.name = name,
          .unit = "deg",
          .description = description,
          .min = min,
          .max = max,
          .default_value = default_value};
}

Parameter Size(std::string_view name, std::string_view description,
               Smallest (*smallest)(const Values&)) {
  return {.name = name,
          .unit = "mm",
          .description = description,
          .kind = Parameter::kSize,
          .max = kLargestSizeMm,
          .default_rule = {.text = "the smallest that fits"},
          .smallest = smallest};
}

std::vector<Parameter> CommonParametersAnd(std::initializer_list<Parameter> own) {
  std::vector<Parameter> parameters(kCommonParameters.begin(), kCommonParameters.end());
  parameters.insert(parameters.end(), own);
  if (parameters.size() > kMostParameters) throw std::logic_error("raise kMostParameters");
  return parameters;
}

}  // namespace mechc

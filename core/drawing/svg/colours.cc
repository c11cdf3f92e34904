#include "core/drawing/svg/colours.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "core/drawing/text.h"

namespace mechc::drawing {
namespace {

// The text is what follows "rgb(".
std::optional<std::string> HexOfRgb(std::string_view text) {
  std::string hex = "#";
  for (const std::string_view end : {",", ",", ")"}) {
    std::optional<double> level = TakeNumber(text);
    if (level && text.starts_with('%')) {
      *level *= 255.0 / 100;
      text.remove_prefix(1);
    }
    if (!level || !text.starts_with(end)) return std::nullopt;
    text.remove_prefix(1);
    hex += fmt::format("{:02x}", std::lround(std::clamp(*level, 0.0, 255.0)));
  }
  return hex;
}

}  // namespace

std::string PlainPaint(std::string paint) {
  static const std::map<std::string_view, std::string_view> names{
      {"none", ""},         {"transparent", ""}, {"black", "#000000"},  {"white", "#ffffff"},
      {"gray", "#808080"},  {"grey", "#808080"}, {"silver", "#c0c0c0"}, {"red", "#ff0000"},
      {"green", "#008000"}, {"blue", "#0000ff"}, {"yellow", "#ffff00"}, {"orange", "#ffa500"}};
  std::erase(paint, ' ');
  if (const auto named = names.find(paint); named != names.end()) return std::string(named->second);
  if (paint.starts_with("rgb(")) return HexOfRgb(paint.substr(4)).value_or(paint);
  if (paint.starts_with('#') && paint.size() == 4) {
    return fmt::format("#{0}{0}{1}{1}{2}{2}", paint[1], paint[2], paint[3]);
  }
  return paint;
}

}  // namespace mechc::drawing

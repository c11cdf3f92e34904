#pragma once

#include <string>
#include <string_view>

#include <absl/strings/ascii.h>

// The layers that hold a composite's materials in a DXF or an SVG.
namespace mechc {

inline constexpr std::string_view kMaterialLayerPrefix = "MATERIAL_";

// Returns a name such as MATERIAL_1_STEEL for the material at this position.
inline std::string MaterialLayer(size_t position, std::string_view material) {
  std::string name = std::string(kMaterialLayerPrefix) + std::to_string(position + 1) + "_";
  for (const char c : material) name += absl::ascii_isalnum(c) ? absl::ascii_toupper(c) : '_';
  return name;
}

}  // namespace mechc

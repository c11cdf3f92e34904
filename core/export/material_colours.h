#pragma once

#include <array>
#include <cstdint>

// The colours that tell a composite's materials apart, in its SVG file and its drawing.
namespace mechc {

// Returns 0xRRGGBB for the material at this position. Each further round of the hues is darker.
inline uint32_t MaterialColour(size_t position) {
  constexpr auto kHues = std::to_array<uint32_t>(
      {0xb4cbe6, 0xf2b279, 0x9fd3a4, 0xe9a3b3, 0xf0e08c, 0xc3b1e1, 0x8fd8dc, 0xcfcfcf});
  constexpr uint32_t kDarker = 0x1c1c1c;
  return kHues[position % kHues.size()] - kDarker * static_cast<uint32_t>(position / kHues.size());
}

}  // namespace mechc

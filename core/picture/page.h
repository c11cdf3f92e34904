#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/geometry/loop.h"

// A page is a picture as plain values, which can be written as SVG or PNG. Positions are in mm of
// paper from the bottom left corner, with y up.
namespace mechc {

using Colour = uint32_t;  // A colour is 0xRRGGBB.

inline constexpr Colour kInk = 0x1c2733;
inline constexpr Colour kGuideColour = 0xc8ccd2;
inline constexpr Colour kShellColour = 0xb4cbe6;
inline constexpr double kOutlineWidth = 0.3;
inline constexpr double kThinWidth = 0.18;
inline constexpr double kTextSize = 3.2;

// A path is a run of consecutive edges. It need not be closed.
using Path = std::vector<Edge>;

// A figure's paths are filled together, by the even-odd rule, and then stroked.
struct Figure {
  std::vector<Path> paths{};
  std::optional<Colour> fill{};
  Colour stroke = kInk;
  double stroke_width = kThinWidth;
  std::string_view id{};
  bool is_union = false;  // Its paths all run one way, and are filled where they overlap too.
};

// A label is one line of text. Its capital letters are centred on the height of `at`.
struct Label {
  enum Anchor { kStart, kMiddle, kEnd };

  Point at;
  std::string text;  // The text is UTF-8.
  Anchor anchor = kStart;
  double size = kTextSize;
  Colour colour = kInk;

  Point Baseline() const { return {at.x, at.y - 0.36 * size}; }
};

// The figures are drawn in order on white paper, and then the labels.
struct Page {
  Point size;
  std::vector<Figure> figures{};
  std::vector<Label> labels{};
};

}  // namespace mechc

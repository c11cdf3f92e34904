#pragma once

#include <optional>
#include <string_view>

#include <cairo.h>

// The font is built in, so pictures do not depend on the machine. Text runs from left to right.
namespace mechc {

// The face is never freed, and Cairo locks it for each use.
cairo_font_face_t* FontFace();

// Returns the width of UTF-8 text at a size of 1, or nothing if the text would be drawn wrongly:
// the font lacks a character, or one combines with its neighbour or is written from right to left.
std::optional<double> TextWidth(std::string_view text);

}  // namespace mechc

#pragma once

#include <optional>
#include <string_view>

#include <cairo.h>

// The built-in font. Text is set in it one character after another, from left to right.
namespace mechc {

// It is never freed, and Cairo locks it for each use.
cairo_font_face_t* FontFace();

// The width of UTF-8 text at a size of 1. Unset if the text would not be drawn as it is read: the
// font lacks a character, or one combines with its neighbour or is written from right to left.
std::optional<double> TextWidth(std::string_view text);

}  // namespace mechc

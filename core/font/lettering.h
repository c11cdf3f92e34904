#pragma once

#include <string>

#include "core/geometry/contour.h"

// Sets text in the built-in font, as outlines.
namespace mechc {

enum class Alignment { kLeft, kCentre, kRight };

// Returns the text's characters, with each accent joined to its letter and each line ended by a
// line feed alone.
std::u32string LettersOf(std::string_view utf8);

std::string Utf8Of(const std::u32string& letters);

// Returns the contours of each letter that has any, with the ink to their left. Capitals are 1
// high. The ink of each line starts, is centred or ends at x = 0, and the capitals of all the lines
// together are centred on y = 0. Each character must be a line feed, or one that can be drawn.
std::vector<std::vector<Contour>> SetText(const std::u32string& text, Alignment alignment);

}  // namespace mechc

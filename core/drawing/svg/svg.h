#pragma once

#include <string_view>

#include "core/drawing/sheet.h"

namespace mechc::drawing {

// Draws the outlines of an SVG's shapes, with y reversed so that they look the same. If `is_utf8`,
// the text is so whatever encoding it declares.
void DrawSvg(std::string_view text, bool is_utf8, Sheet& sheet);

}  // namespace mechc::drawing

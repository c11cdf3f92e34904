#pragma once

#include <string_view>

#include "core/drawing/sheet.h"

namespace mechc::drawing {

// Draws the model space of a DXF in its text form, with its blocks in their places.
void DrawDxf(std::string_view text, Sheet& sheet);

}  // namespace mechc::drawing

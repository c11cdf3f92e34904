#pragma once

#include <span>
#include <string>

#include "core/picture/page.h"

// The PNG file of a page. The font is built in, so the machine's own fonts change nothing.
namespace mechc {

inline constexpr double kPixelsPerMm = 5;
inline constexpr Colour kPaper = 0xffffff;

// `paper`, if given, has a background colour for each pixel, by rows from the bottom.
std::string WritePng(const Page& page, std::span<const Colour> paper = {});

}  // namespace mechc

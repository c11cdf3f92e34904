#pragma once

#include <string>

#include "core/picture/page.h"

// The SVG file of a page. It is at true size, and keeps arcs as arcs and labels as text.
namespace mechc {

std::string WriteSvg(const Page& page);

}  // namespace mechc

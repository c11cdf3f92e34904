#pragma once

#include <span>
#include <string>

#include "core/section/composite.h"
#include "core/section/shape.h"

// SVG at true size in mm, with exact arcs. Every y is negated, because SVG's y points down.
namespace mechc {

// Returns the shape as one filled path, on a page that is exactly its bounding box.
std::string WriteSvg(const Shape& shape);

// Returns a composite as one path for each material, which has its name as a title.
std::string WriteSvg(const Shape& whole, const std::vector<Region>& regions);

// Returns the text with the characters that XML reserves escaped.
std::string SvgText(std::string_view text);

// Returns a file that shows the region `page`. The y of `elements` must be negated already.
std::string SvgDocument(const Box& page, std::string_view elements);

// Returns the path data for consecutive edges. The path is closed if they end where they start.
std::string SvgPath(std::span<const Edge> edges);

}  // namespace mechc

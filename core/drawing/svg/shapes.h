#pragma once

#include "core/drawing/curves.h"
#include "core/drawing/svg/xml.h"

// The outlines of SVG's paths and basic shapes, in their own user units.
namespace mechc::drawing {

bool IsShape(const Element& element);

// Percentages are of `viewport`. If `closes_all`, a path or a polyline ends where it starts.
std::vector<Trace> TracesOf(const Element& shape, Point viewport, bool closes_all);

}  // namespace mechc::drawing

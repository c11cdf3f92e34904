#pragma once

#include "core/drawing/affine.h"
#include "core/drawing/sheet.h"
#include "core/drawing/svg/xml.h"

// Reads the numbers, lengths and transforms in an element's attributes, and refuses any that is
// bad.
namespace mechc::drawing {

inline constexpr double kMmPerPixel = 25.4 / 96;

std::vector<double> NumbersIn(const Element& element, std::string_view attribute);

// Returns a length in user units, or nothing if it is left out. A percentage is of `whole`.
std::optional<double> LengthIn(const Element& element, std::string_view attribute, double whole);

// Returns the unit of a length such as "20mm". Pixels and percentages are no unit.
std::optional<LengthUnit> UnitIn(const Element& element, std::string_view attribute);

Affine TransformOf(const Element& element);

std::optional<Box> ViewBoxOf(const Element& element);

// Returns the map that fits the element's viewBox into a viewport of this size.
Affine ViewportMap(const Element& element, const Box& view, Point size);

}  // namespace mechc::drawing

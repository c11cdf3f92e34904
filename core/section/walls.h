#pragma once

#include "core/section/shape.h"

// Thicknesses of material, measured between finished loops. Each is kNoDistance if the shape has no
// such pair of loops.
namespace mechc {

// Between the outline and any hole. Zero if the outline reaches a hole or leaves one outside it.
double OuterWall(const Shape& shape);

// Between a bore and any other hole, or `ceiling` if that is less.
double InnerWall(const Shape& shape, double ceiling);

// Between two channels.
double Web(const Shape& shape);

}  // namespace mechc

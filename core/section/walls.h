#pragma once

#include "core/section/shape.h"

// These functions measure the least thickness of material between finished loops. Each returns
// kNoDistance if the shape has no such pair of loops.
namespace mechc {

// Measures from the outline to any hole. It is zero if a hole touches the outline or is outside it.
double OuterWall(const Shape& shape);

// Measures from a bore to any other hole. Returns `ceiling` if that is less.
double InnerWall(const Shape& shape, double ceiling);

// Measures between any two channels.
double Web(const Shape& shape);

}  // namespace mechc

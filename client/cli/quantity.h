#pragma once

#include <string>

namespace mechc::cli {

// Reads a number as people type it, in the unit that `name` ends with. A length may be `15.9`,
// `16mm`, `0.02in`, `5/8in` or `1 1/4in`, and an angle `60deg`. Throws Failure.
double ParseQuantity(const std::string& name, const std::string& text);

// The same, in this unit, such as "in". With none, any unit may be typed, and gives mm or degrees.
double ParseInUnit(const std::string& name, const std::string& text, const std::string& unit);

}  // namespace mechc::cli

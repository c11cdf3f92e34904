#pragma once

#include <string>

namespace mechc::cli {

// Reads a number as people type it, in the unit that `name` ends with. A length may be `15.9`,
// `16mm`, `0.02in`, `5/8in` or `1 1/4in`, an angle `60deg`, and a modulus `3.2GPa`. Throws Failure.
double ParseQuantity(const std::string& name, const std::string& text);

// The same, in this unit, such as "in". With none, a length or an angle gives mm or degrees.
double ParseInUnit(const std::string& name, const std::string& text, const std::string& unit);

// Whether the text ends in a unit that these functions know.
bool HasUnit(const std::string& text);

}  // namespace mechc::cli

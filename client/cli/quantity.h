// Reads a command-line value that may have a unit, using core/units. Each function that returns a
// number throws Failure for text that it cannot read.
#pragma once

#include <string>
#include <vector>

namespace mechc::cli {

// Reads a number as people type it, in the unit that `name` ends with. A length may be `15.9`,
// `16mm`, `0.02in`, `5/8in` or `1 1/4in`, an angle `60deg`, and a modulus `3.2GPa`.
double ParseQuantity(const std::string& name, const std::string& text);

// Reads a number in the given unit, such as "in". If `unit` is empty, a length is returned in mm
// and an angle in degrees.
double ParseInUnit(const std::string& name, const std::string& text, const std::string& unit);

// Reads a number that takes no unit.
double ParseBareNumber(const std::string& name, const std::string& text);

// Returns a moment in N mm. Its unit is a force's and a length's, as in `5kNm` or `2 ft-kip`.
double ParseMoment(const std::string& name, const std::string& text);

// Splits text such as "40x30mm" into its lengths. One with no unit takes that of the last.
std::vector<std::string> SplitSizes(const std::string& text);

// Whether the text ends in a unit that these functions know.
bool HasUnit(const std::string& text);

// Whether the text is a unit alone, such as `mm` or `kNm`.
bool IsUnit(const std::string& text);

// Returns "mm" if the text ends in a unit of length, "deg" if in one of angle, and else nothing.
std::string BaseUnitOf(const std::string& text);

}  // namespace mechc::cli

// Formats numbers and names for people to read.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

namespace mechc::cli {

// The service gives stiffness in N mm2, and tables give it in N m2.
inline constexpr double kMm2PerM2 = 1e6;

// Rounds to this many significant digits.
double Rounded(double value, int digits);

// Figure and Significant write a number with no exponent and no trailing zeros.
std::string Figure(double value, int most_decimals = 4);
std::string Significant(double value, int digits = 5);

// Returns text such as "1, 2.5 mm".
std::string Figures(std::initializer_list<double> values, std::string_view unit,
                    std::string_view separator = ", ");

// Returns text such as "1 strap" or "3 straps".
std::string Counted(int64_t count, std::string_view noun);

// Returns text such as "Y (3x)", or just the name of a profile that is in no family.
std::string ProfileTitle(const std::string& name, const std::string& family);

}  // namespace mechc::cli

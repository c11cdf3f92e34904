#pragma once

#include <span>
#include <string>

namespace mechc::part {

// A length in mm, an angle in degrees or a count, and the arithmetic that gave it.
struct Number {
  double value = 0;
  // Numbers, + - * /, brackets, and {0} for the plan's first variable. None of the caller's text.
  std::string formula = "0";

  static Number Constant(double value);

  Number Times(double factor) const;
  Number Halved() const;

  bool IsConstant() const { return formula.find('{') == std::string::npos; }

  // The formula with a name for each variable. Python and NX both read it.
  std::string Spelt(std::span<const std::string> names) const;
};

}  // namespace mechc::part

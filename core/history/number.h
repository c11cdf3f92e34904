#pragma once

#include <span>
#include <string>

// Every number in a history keeps its formula, so that a script follows an edited parameter.
namespace mechc::part {

// A length in mm, an angle in degrees or a count, and the arithmetic that gave it.
struct Number {
  double value = 0;
  // This holds numbers, + - * /, brackets, and {0} for the history's first variable. It holds none
  // of the caller's text.
  std::string formula = "0";

  static Number Constant(double value);

  Number Times(double factor) const;
  Number Halved() const;

  bool IsConstant() const { return formula.find('{') == std::string::npos; }

  // Returns the formula with a name for each variable. Both Python and NX can read it.
  std::string Spelt(std::span<const std::string> names) const;
};

}  // namespace mechc::part

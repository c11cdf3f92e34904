#pragma once

#include <span>
#include <string>

// Every number in a history keeps its formula, so that a script follows an edited parameter.
namespace mechc::part {

// No name that a script gives to a parameter starts with this, so none can hide a function.
inline constexpr char kFunctionPrefix = '_';

// A length in mm, an angle in degrees or a count, and the arithmetic that gave it.
struct Number {
  double value = 0;
  // This is Python, with {0} for the history's first variable. It holds numbers, + - * / **,
  // brackets and calls such as _sqrt(2), and none of the caller's text.
  std::string formula = "0";

  static Number Constant(double value);

  Number Times(double factor) const;
  Number Halved() const;

  bool IsConstant() const { return formula.find('{') == std::string::npos; }

  bool CallsFunction() const { return formula.find(kFunctionPrefix) != std::string::npos; }
  bool HasPower() const { return formula.find("**") != std::string::npos; }

  // Returns the formula with a name for each variable.
  std::string Spelt(std::span<const std::string> names) const;
};

}  // namespace mechc::part

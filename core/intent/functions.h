#pragma once

#include <span>

#include "core/intent/expression.h"

// The functions of an expression, and its power operator. Angles are in degrees.
namespace mechc::part {

struct Function {
  std::string_view name;
  size_t least_arguments;
  size_t most_arguments;
  // The arguments must be of this measure. If it is unset, they must only agree with each other.
  std::optional<Measure> takes;
  // `units` has the units that the arguments share. Throws BadExpression.
  Amount (*apply)(const Function& self, std::span<const Amount> arguments, const Amount& units);
  double (*compute)(std::span<const double> values);
};

std::span<const Function> Functions();

// Throws BadExpression.
Amount Raised(const Amount& base, const Amount& exponent);

}  // namespace mechc::part

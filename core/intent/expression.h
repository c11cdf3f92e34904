// Evaluates the arithmetic that an Intent may give in place of a number, and checks its units.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "core/history/number.h"
#include "core/rejection/rejection.h"
#include "core/units/units.h"

namespace mechc::part {

using units::kUnits;
using units::Measure;
using units::UnitOfMeasure;

// The powers of length and of angle in a quantity.
struct Dimension {
  int length = 0;
  int angle = 0;

  static constexpr Dimension Of(Measure measure) {
    return {measure == Measure::kLength ? 1 : 0, measure == Measure::kAngle ? 1 : 0};
  }

  bool IsBare() const { return *this == Dimension(); }

  // Returns kNone for any other powers, such as an area's, since later arithmetic may change them.
  Measure measure() const {
    if (*this == Of(Measure::kLength)) return Measure::kLength;
    return *this == Of(Measure::kAngle) ? Measure::kAngle : Measure::kNone;
  }

  friend bool operator==(Dimension, Dimension) = default;
};

struct Amount {
  Number number;
  Dimension dimension{};
  // The unit of length that it was written in, unless that is mm. The number is in mm all the same.
  const UnitOfMeasure* other_unit = nullptr;
  // Whether this may be a pure number, as "length / 10" is if the 10 was meant in mm.
  bool may_be_ratio = false;
  int power_of_pi = 0;  // An angle that has pi as a factor was probably meant in radians.
  bool has_angle_with_pi = false;  // This is true if a function within it was given such an angle.

  bool CanBe(Measure wanted) const {
    const Measure given = dimension.measure();
    return given == Measure::kNone || given == wanted || (wanted == Measure::kNone && may_be_ratio);
  }
};

struct BadExpression : std::exception {
  BadExpression(Reason code, std::string text, std::string_view name = {})
      : reason(code), cause(std::move(text)), unknown_name(name) {}

  Reason reason;
  std::string cause;  // A clause such as "it divides by zero".
  std::string unknown_name;
  // If a unit is missing, the expression with each of the two that would fit. The last has mm.
  std::vector<std::string> spellings;
};

// Describes the field or the parameter that an expression gives a value to.
struct Purpose {
  const UnitOfMeasure* other_unit = nullptr;  // The unit of a parameter that is not in mm.
  std::optional<Measure> measure{};           // Unset for a parameter with no unit.
};

using Lookup = std::function<std::optional<Amount>(std::string_view name)>;

// Evaluates + - * / ^, brackets and functions, on names and on quantities such as 20 and 1 1/2 in.
// The result is finite. Throws BadExpression, also past the bounds on length and depth, and where
// the result would depend on whether a number with no unit is in mm or in another unit in play.
Amount Evaluate(std::string_view text, const Lookup& lookup, const Purpose& purpose = {});

// Returns the value, or throws BadExpression if it has overflowed.
double Finite(double value);

// Spells a bare number twice with this power of length: in the other unit, and then in mm.
std::vector<std::string> InBothUnits(double number, int power, const UnitOfMeasure& other_unit);

}  // namespace mechc::part

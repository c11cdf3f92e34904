#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "core/history/number.h"
#include "core/rejection/rejection.h"

namespace mechc::part {

// A bare number has none, and so suits any.
enum class Measure { kNone, kLength, kAngle };

struct UnitOfMeasure {
  std::string_view name;
  Measure measure;
  double factor;  // To mm or degrees.
};

inline constexpr auto kUnits = std::to_array<UnitOfMeasure>({{"mm", Measure::kLength, 1},
                                                             {"cm", Measure::kLength, 10},
                                                             {"m", Measure::kLength, 1000},
                                                             {"in", Measure::kLength, 25.4},
                                                             {"deg", Measure::kAngle, 1}});

// The powers of length and of angle in a quantity.
struct Dimension {
  int length = 0;
  int angle = 0;

  static constexpr Dimension Of(Measure measure) {
    return {measure == Measure::kLength ? 1 : 0, measure == Measure::kAngle ? 1 : 0};
  }

  bool IsBare() const { return *this == Dimension(); }

  // None for an area, say, which may be on its way to being anything.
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
  bool may_be_ratio = false;  // As "length / 10" is, if the 10 is in mm.

  bool CanBe(Measure wanted) const {
    const Measure given = dimension.measure();
    return given == Measure::kNone || given == wanted || (wanted == Measure::kNone && may_be_ratio);
  }
};

struct BadExpression : std::exception {
  BadExpression(Reason code, std::string text, std::string_view name = {})
      : reason(code), cause(std::move(text)), unknown_name(name) {}

  Reason reason;
  std::string cause;  // Such as "it divides by zero".
  std::string unknown_name;
  // If a unit is missing, the expression with each of the two that would fit. The last has mm.
  std::vector<std::string> spellings;
};

// What an expression is the value of.
struct Purpose {
  const UnitOfMeasure* other_unit = nullptr;  // The unit of a parameter that is not in mm.
  std::optional<Measure> measure{};           // Unset for a parameter with no unit.
};

using Lookup = std::function<std::optional<Amount>(std::string_view name)>;

// Arithmetic with + - * / and brackets, on names and on quantities such as 20, 0.5 in and 1 1/2 in.
// The result is finite. Throws BadExpression, also past the bounds on length and depth, and where
// the result would depend on whether a number with no unit is in mm or in another unit in play.
Amount Evaluate(std::string_view text, const Lookup& lookup, const Purpose& purpose = {});

// A bare number as an expression with this power of length: in the other unit, and then in mm.
std::vector<std::string> InBothUnits(double number, int power, const UnitOfMeasure& other_unit);

}  // namespace mechc::part

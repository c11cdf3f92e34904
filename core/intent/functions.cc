#include "core/intent/functions.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/intent/bounds.h"

namespace mechc::part {
namespace {

using Arguments = std::span<const Amount>;
using Values = std::span<const double>;

// An argument may miss a whole number, or the edge of a function's domain, by this rounding error.
constexpr double kRoundingError = 1e-9;

[[noreturn]] void RefuseArgument(const std::string& cause) {
  throw BadExpression(Reason::kBadExpression, cause);
}

double SquareRoot(Values x) {
  if (x[0] < -kRoundingError)
    RefuseArgument(fmt::format("it takes the square root of {:g}, which must be at least 0", x[0]));
  return std::sqrt(std::max(0.0, x[0]));
}

Point OnUnitCircle(double degrees) { return Direction(std::remainder(degrees, 360)); }

double Tangent(Values x) {
  const auto [cos, sin] = OnUnitCircle(x[0]);
  if (std::abs(cos) < kRoundingError)
    RefuseArgument(fmt::format("it takes the tangent of {:g} degrees, which is infinite", x[0]));
  return sin / cos;
}

double AsSineOrCosine(double x) {
  if (std::abs(x) > 1 + kRoundingError)
    RefuseArgument(fmt::format("it takes {:g} for a sine or a cosine, which must be -1 to 1", x));
  return std::clamp(x, -1.0, 1.0);
}

double AngleOfVector(Values x) {
  if (x[0] == 0 && x[1] == 0) RefuseArgument("atan2(0, 0) is no angle");
  return Degrees(std::atan2(x[0] + 0.0, x[1]));
}

double Hypotenuse(Values x) {
  double length = 0;
  for (const double side : x) length = std::hypot(length, side);
  return length;
}

Number Called(const Function& function, Arguments arguments) {
  const auto values = Mapped(arguments, [](const Amount& each) { return each.number.value; });
  const auto formulas = Mapped(arguments, [](const Amount& each) { return each.number.formula; });
  return {Finite(function.compute(values)),
          fmt::format("{}{}({})", kFunctionPrefix, function.name, fmt::join(formulas, ", "))};
}

// A power that is not whole, as in sqrt(10 * w), shows that a bare number stands for a length. That
// is harmless in mm, and the result then suits any measure.
Amount WithPowerOfUnits(Number number, const Amount& base, double exponent) {
  const double length = base.dimension.length * exponent;
  const double angle = base.dimension.angle * exponent;
  if (std::abs(length) + std::abs(angle) > kMostPowerOfUnits)
    RefuseArgument("it multiplies too many lengths or angles");
  if (length == std::round(length) && angle == std::round(angle)) {
    return {std::move(number),
            {static_cast<int>(length), static_cast<int>(angle)},
            length == 0 ? nullptr : base.other_unit,
            base.may_be_ratio};
  }
  if (base.other_unit != nullptr) {
    throw BadExpression(Reason::kAmbiguous,
                        fmt::format("its root depends on whether lengths are in mm or in {}; give "
                                    "every length under the root a unit",
                                    base.other_unit->name));
  }
  return {std::move(number)};
}

Amount ToRatio(const Function& function, Arguments arguments, const Amount& /*units*/) {
  return {Called(function, arguments)};
}

Amount ToAngle(const Function& function, Arguments arguments, const Amount& /*units*/) {
  return {Called(function, arguments), Dimension::Of(Measure::kAngle)};
}

Amount ToSameUnits(const Function& function, Arguments arguments, const Amount& units) {
  return WithPowerOfUnits(Called(function, arguments), units, 1);
}

Amount ToRoot(const Function& function, Arguments arguments, const Amount& units) {
  return WithPowerOfUnits(Called(function, arguments), units, 0.5);
}

// Rounding works in the argument's own unit, so floor(2.5 in) is 2 in.
Amount ToWhole(const Function& function, Arguments arguments, const Amount& units) {
  if (units.other_unit == nullptr) return ToSameUnits(function, arguments, units);
  const double factor = std::pow(units.other_unit->factor, units.dimension.length);
  const Number& given = arguments.front().number;
  const Amount in_unit{{given.value / factor, fmt::format("({}) / {}", given.formula, factor)}};
  const Number whole = Called(function, {&in_unit, 1});
  return WithPowerOfUnits(
      {Finite(whole.value * factor), fmt::format("({} * {})", whole.formula, factor)}, units, 1);
}

constexpr size_t kAnyCount = kMostExpressionBytes;
constexpr auto kFunctions = std::to_array<Function>({
    {"sqrt", 1, 1, {}, ToRoot, SquareRoot},
    {"sin", 1, 1, Measure::kAngle, ToRatio, [](Values x) { return OnUnitCircle(x[0]).y; }},
    {"cos", 1, 1, Measure::kAngle, ToRatio, [](Values x) { return OnUnitCircle(x[0]).x; }},
    {"tan", 1, 1, Measure::kAngle, ToRatio, Tangent},
    {"asin", 1, 1, Measure::kNone, ToAngle,
     [](Values x) { return Degrees(std::asin(AsSineOrCosine(x[0]))); }},
    {"acos", 1, 1, Measure::kNone, ToAngle,
     [](Values x) { return Degrees(std::acos(AsSineOrCosine(x[0]))); }},
    {"atan", 1, 1, Measure::kNone, ToAngle, [](Values x) { return Degrees(std::atan(x[0])); }},
    {"atan2", 2, 2, {}, ToAngle, AngleOfVector},
    {"hypot", 2, kAnyCount, {}, ToSameUnits, Hypotenuse},
    {"min", 2, kAnyCount, {}, ToSameUnits, [](Values x) { return std::ranges::min(x); }},
    {"max", 2, kAnyCount, {}, ToSameUnits, [](Values x) { return std::ranges::max(x); }},
    {"abs", 1, 1, {}, ToSameUnits, [](Values x) { return std::abs(x[0]); }},
    {"floor", 1, 1, {}, ToWhole, [](Values x) { return std::floor(x[0] + kRoundingError); }},
    {"ceil", 1, 1, {}, ToWhole, [](Values x) { return std::ceil(x[0] - kRoundingError) + 0.0; }},
    {"round",
     1,
     1,
     {},
     ToWhole,
     [](Values x) { return std::round(x[0] + std::copysign(kRoundingError, x[0])) + 0.0; }},
});

std::string AsOperand(const std::string& formula) {
  return formula.find_first_of(" -") == std::string::npos ? formula : fmt::format("({})", formula);
}

}  // namespace

std::span<const Function> Functions() { return kFunctions; }

Amount Raised(const Amount& base, const Amount& exponent) {
  const double value = base.number.value;
  const double power = exponent.number.value;
  if (!exponent.dimension.IsBare()) RefuseArgument("its exponent has a unit");
  if (value == 0 && power < 0) throw BadExpression(Reason::kDivisionByZero, "it divides by zero");
  if (value < 0 && power != std::round(power)) {
    RefuseArgument(
        fmt::format("it raises {:g}, which must be at least 0, to the power {:g}", value, power));
  }
  return WithPowerOfUnits(
      {Finite(std::pow(value, power)),
       fmt::format("{} ** {}", AsOperand(base.number.formula), AsOperand(exponent.number.formula))},
      base, power);
}

}  // namespace mechc::part

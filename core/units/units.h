// The units that people type, and the syntax of their fractions. An Intent's expressions and the
// command line's arguments are both read with these.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

namespace mechc::units {

// What a number measures. A bare number has kNone, and so suits any measure. An Intent uses only
// the first three.
enum class Measure {
  kNone,
  kLength,
  kAngle,
  kModulus,
  kMassPerLength,
  kStiffness,
  kForce,
  kForcePerLength
};

struct UnitOfMeasure {
  std::string_view name;
  Measure measure;
  double factor;  // One of this unit, in mm, degrees, MPa, g/m, N m2, N or N/m.
};

inline constexpr double kMmPerInch = 25.4;
inline constexpr double kNewtonsPerKg = 9.80665;
inline constexpr double kNewtonsPerPound = 0.45359237 * kNewtonsPerKg;
inline constexpr double kMpaPerPsi = kNewtonsPerPound / (kMmPerInch * kMmPerInch);
inline constexpr double kNewtonsPerMPerPlf = kNewtonsPerPound / 0.3048;

inline constexpr auto kAllUnits = std::to_array<UnitOfMeasure>({
    {"mm", Measure::kLength, 1},
    {"cm", Measure::kLength, 10},
    {"m", Measure::kLength, 1000},
    {"in", Measure::kLength, kMmPerInch},
    {"deg", Measure::kAngle, 1},
    // Only the command line takes the units below.
    {"ft", Measure::kLength, 304.8},
    {"\"", Measure::kLength, kMmPerInch},
    {"''", Measure::kLength, kMmPerInch},
    {"\u201d", Measure::kLength, kMmPerInch},
    {"\u2033", Measure::kLength, kMmPerInch},
    {"\u00b0", Measure::kAngle, 1},
    {"mpa", Measure::kModulus, 1},
    {"gpa", Measure::kModulus, 1000},
    {"kpa", Measure::kModulus, 1e-3},
    {"pa", Measure::kModulus, 1e-6},
    {"n/mm2", Measure::kModulus, 1},
    {"kn/mm2", Measure::kModulus, 1000},
    {"psi", Measure::kModulus, kMpaPerPsi},
    {"ksi", Measure::kModulus, 1000 * kMpaPerPsi},
    {"g/m", Measure::kMassPerLength, 1},
    {"kg/m", Measure::kMassPerLength, 1000},
    {"nm2", Measure::kStiffness, 1},
    {"nmm2", Measure::kStiffness, 1e-6},
    {"knm2", Measure::kStiffness, 1000},
    {"n", Measure::kForce, 1},
    {"kn", Measure::kForce, 1000},
    {"mn", Measure::kForce, 1e6},
    {"kg", Measure::kForce, kNewtonsPerKg},
    {"kgf", Measure::kForce, kNewtonsPerKg},
    {"lb", Measure::kForce, kNewtonsPerPound},
    {"lbs", Measure::kForce, kNewtonsPerPound},
    {"lbf", Measure::kForce, kNewtonsPerPound},
    {"kip", Measure::kForce, 1000 * kNewtonsPerPound},
    {"kips", Measure::kForce, 1000 * kNewtonsPerPound},
    {"n/m", Measure::kForcePerLength, 1},
    {"kn/m", Measure::kForcePerLength, 1000},
    {"n/mm", Measure::kForcePerLength, 1000},
    {"lb/ft", Measure::kForcePerLength, kNewtonsPerMPerPlf},
    {"lbs/ft", Measure::kForcePerLength, kNewtonsPerMPerPlf},
    {"lbf/ft", Measure::kForcePerLength, kNewtonsPerMPerPlf},
    {"plf", Measure::kForcePerLength, kNewtonsPerMPerPlf},
    {"kip/ft", Measure::kForcePerLength, 1000 * kNewtonsPerMPerPlf},
    {"kips/ft", Measure::kForcePerLength, 1000 * kNewtonsPerMPerPlf},
    {"klf", Measure::kForcePerLength, 1000 * kNewtonsPerMPerPlf},
});

// The units that an Intent may use.
inline constexpr auto kUnits = std::span(kAllUnits).first<5>();

// A fraction such as 5/8, or a mixed number such as 1 1/4 or 1-1/4.
struct Fraction {
  std::optional<double> whole;
  bool has_hyphen;
  double numerator;
  double denominator;
};

// Removes a fraction from the start of `text`. If there is none, `text` stays as it was.
// `take_number(text)` removes one number, with any spaces before it, and returns it as an optional.
std::optional<Fraction> TakeFraction(std::string_view& text, const auto& take_number) {
  constexpr std::string_view kSpaces = " \t\n\v\f\r";
  std::string_view rest = text;
  const auto take_slash = [&] {
    const size_t next = rest.find_first_not_of(kSpaces);
    if (next == std::string_view::npos || rest[next] != '/') return false;
    rest.remove_prefix(next + 1);
    return true;
  };
  Fraction fraction{};
  std::optional<double> numerator = take_number(rest);
  if (numerator && !take_slash()) {
    fraction.whole = numerator;
    fraction.has_hyphen = rest.starts_with('-');
    if (fraction.has_hyphen) rest.remove_prefix(1);
    numerator = take_number(rest);
    if (!take_slash()) return std::nullopt;
  }
  const std::optional<double> denominator = numerator ? take_number(rest) : std::nullopt;
  if (!numerator || !denominator) return std::nullopt;
  fraction.numerator = *numerator;
  fraction.denominator = *denominator;
  text = rest;
  return fraction;
}

}  // namespace mechc::units

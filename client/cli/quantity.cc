#include "client/cli/quantity.h"

#include <algorithm>
#include <limits>
#include <optional>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <re2/re2.h>

#include "client/cli/figure.h"
#include "client/common/failure.h"
#include "core/rejection/names.h"
#include "core/rejection/number_mistakes.h"
#include "core/units/units.h"

namespace mechc::cli {
namespace {

using units::Measure;
using units::UnitOfMeasure;

// The measure that a value must have. If it is unknown, a length and an angle are both accepted, so
// that a misspelt name reaches the server, which suggests the right one.
using Wanted = std::optional<Measure>;

Wanted MeasureOfName(const std::string& name) {
  const auto ends_with = [&](const char* end) { return absl::EndsWithIgnoreCase(name, end); };
  if (ends_with("mm")) return Measure::kLength;
  if (ends_with("deg")) return Measure::kAngle;
  if (ends_with("mpa")) return Measure::kModulus;
  return ends_with("count") || ends_with("cm3") ? Wanted(Measure::kNone) : std::nullopt;
}

bool Accepts(Wanted wanted, Measure given) {
  return wanted ? given == wanted : given == Measure::kLength || given == Measure::kAngle;
}

const char* Examples(Wanted wanted) {
  if (wanted == Measure::kLength) return "a length such as 15.9, 16mm, 0.02in or 5/8in";
  if (wanted == Measure::kModulus) return "a modulus such as 3200, 3200MPa or 3.2GPa";
  if (wanted == Measure::kMassPerLength) return "a mass per metre such as 600, 600g/m or 0.6kg/m";
  if (wanted == Measure::kStiffness) return "a stiffness such as 50, 50Nm2 or 5e7Nmm2";
  if (wanted == Measure::kForce) return "a force such as 500, 500N, 5kN, 50kg or 100lbf";
  if (wanted == Measure::kForcePerLength) return "a force per metre such as 500, 2kN/m or 40lb/ft";
  return wanted == Measure::kAngle ? "an angle such as 60 or 22.5deg" : "a number such as 2 or 1.5";
}

std::optional<double> TakeWholeNumber(std::string_view& text) {
  const size_t start = std::ranges::find_if_not(text, absl::ascii_isspace) - text.begin();
  const std::string digits(text.substr(0, text.find_first_of(" -/", start)));
  text.remove_prefix(digits.size());
  uint32_t number = 0;
  return absl::SimpleAtoi(digits, &number) ? std::optional<double>(number) : std::nullopt;
}

// Reads a decimal, or a fraction of whole numbers.
std::optional<double> ParseNumber(std::string_view text) {
  if (double number = 0; absl::SimpleAtod(std::string(text), &number)) return number;
  const std::optional<units::Fraction> fraction = units::TakeFraction(text, TakeWholeNumber);
  if (!fraction || fraction->denominator == 0 || !std::ranges::all_of(text, absl::ascii_isspace)) {
    return std::nullopt;
  }
  return fraction->whole.value_or(0) + fraction->numerator / fraction->denominator;
}

// Returns the longest unit that ends the text, or null.
const UnitOfMeasure* UnitAtEnd(std::string_view text) {
  const UnitOfMeasure* longest = nullptr;
  for (const UnitOfMeasure& unit : units::kAllUnits) {
    const bool is_longer = longest == nullptr || unit.name.size() > longest->name.size();
    if (is_longer && text.ends_with(unit.name)) longest = &unit;
  }
  return longest;
}

// The product is rounded, so that 3/4in is 19.05 and not 19.049999999999997.
double Converted(double number, double factor) {
  return factor == 1 ? number : Rounded(number * factor, std::numeric_limits<double>::digits10);
}

std::string Mistake(const std::string& text, Wanted wanted) {
  if (std::string mistake = MistakeInNumber(text); !mistake.empty()) return mistake;
  std::string unit;
  if (!RE2::FullMatch(text, R"([-+\d./ ]*\d\.? *([\pL°%][\pL\d/]*) *)", &unit)) return "";
  return fmt::format("; it has the unit {:?}, {}", unit,
                     wanted == Measure::kNone ? "and takes none" : "which it does not take");
}

std::string Tidied(const std::string& text) {
  // In lower case a millinewton would be a meganewton. As it is, it matches no unit.
  if (absl::StrContains(text, "mN")) return text;
  return absl::AsciiStrToLower(absl::StripAsciiWhitespace(WithPlainSpaces(text)));
}

// Returns the value in a unit whose factor is `per`. A bare number is in that unit already.
double Parse(const std::string& name, const std::string& text, Wanted wanted, double per) {
  std::string digits = Tidied(text);
  // The last letter of "nan" is no newton.
  const UnitOfMeasure* unit = ParseNumber(digits) ? nullptr : UnitAtEnd(digits);
  if (unit != nullptr) digits.resize(digits.size() - unit->name.size());
  const std::optional<double> number = ParseNumber(digits);
  if (!number || (unit != nullptr && !Accepts(wanted, unit->measure))) {
    throw WrongUsage(fmt::format("{} is {:?} but must be {}{}", name, text, Examples(wanted),
                                 Mistake(text, wanted)));
  }
  return Converted(*number, unit != nullptr ? unit->factor / per : 1);
}

std::optional<double> ReadMoment(std::string typed) {
  if (const std::optional<double> bare = ParseNumber(typed)) return bare;
  const std::string times = " *[-.*_\u00b7\u22c5]? *";
  // Feet and inches may come before the force, as in ft-kip.
  RE2::Replace(&typed, "(ft|in)" + times + "([a-z]+)$", R"(\2 \1)");
  for (const UnitOfMeasure& length : units::kAllUnits) {
    if (length.measure != Measure::kLength || !typed.ends_with(length.name)) continue;
    std::string digits = typed.substr(0, typed.size() - length.name.size());
    RE2::Replace(&digits, times + "$", "");
    const UnitOfMeasure* force = UnitAtEnd(digits);
    if (force == nullptr || force->measure != Measure::kForce) continue;
    digits.resize(digits.size() - force->name.size());
    if (const auto number = ParseNumber(digits))
      return Converted(*number, force->factor * length.factor);
  }
  return std::nullopt;
}

}  // namespace

double ParseQuantity(const std::string& name, const std::string& text) {
  return Parse(name, text, MeasureOfName(name), 1);
}

double ParseInUnit(const std::string& name, const std::string& text, const std::string& unit) {
  const UnitOfMeasure* own = FindByName(units::kAllUnits, unit);
  return own == nullptr ? Parse(name, text, std::nullopt, 1)
                        : Parse(name, text, own->measure, own->factor);
}

double ParseBareNumber(const std::string& name, const std::string& text) {
  return Parse(name, text, Measure::kNone, 1);
}

double ParseMoment(const std::string& name, const std::string& text) {
  if (const std::optional<double> moment = ReadMoment(Tidied(text))) return *moment;
  throw WrongUsage(
      fmt::format("{} is {:?} but must be a moment such as 5000, 5000Nmm, 5kNm or 40lbf-ft{}", name,
                  text, Mistake(text, std::nullopt)));
}

std::string BaseUnitOf(const std::string& text) {
  const UnitOfMeasure* unit = UnitAtEnd(Tidied(text));
  if (unit == nullptr) return "";
  return unit->measure == Measure::kLength ? "mm" : unit->measure == Measure::kAngle ? "deg" : "";
}

std::vector<std::string> SplitSizes(const std::string& text) {
  std::vector<std::string> sizes =
      absl::StrSplit(absl::StrReplaceAll(text, {{"\u00d7", "x"}}), absl::ByAnyChar("xX"));
  const auto unit_of = [](std::string_view size) {
    return std::string(size.substr(size.find_last_of("0123456789. ") + 1));
  };
  for (std::string& size : sizes) absl::StripAsciiWhitespace(&size);
  for (std::string& size : sizes) {
    if (unit_of(size).empty()) size += unit_of(sizes.back());
  }
  return sizes;
}

bool HasUnit(const std::string& text) { return UnitAtEnd(Tidied(text)) != nullptr; }

bool IsUnit(const std::string& text) {
  const std::string typed = Tidied(text);
  const UnitOfMeasure* unit = UnitAtEnd(typed);
  if (unit == nullptr) return false;
  return unit->name == typed || (absl::ascii_isalpha(typed.front()) && ReadMoment("1 " + typed));
}

}  // namespace mechc::cli

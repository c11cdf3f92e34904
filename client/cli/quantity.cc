#include "client/cli/quantity.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <vector>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <fmt/format.h>
#include <re2/re2.h>

#include "client/cli/figure.h"
#include "client/common/failure.h"
#include "core/rejection/names.h"
#include "core/rejection/number_mistakes.h"

namespace mechc::cli {
namespace {

enum class Kind { kLength, kAngle, kModulus, kMassPerLength, kStiffness, kPlain, kUnknown };

struct Unit {
  const char* suffix;
  Kind kind;
  double factor;
};

// A unit comes after those that end with it.
constexpr auto kUnits = std::to_array<Unit>({{"mpa", Kind::kModulus, 1},
                                             {"gpa", Kind::kModulus, 1000},
                                             {"kg/m", Kind::kMassPerLength, 1000},
                                             {"g/m", Kind::kMassPerLength, 1},
                                             {"nm2", Kind::kStiffness, 1},
                                             {"nmm2", Kind::kStiffness, 1e-6},
                                             {"mm", Kind::kLength, 1},
                                             {"cm", Kind::kLength, 10},
                                             {"m", Kind::kLength, 1000},
                                             {"in", Kind::kLength, 25.4},
                                             {"\"", Kind::kLength, 25.4},
                                             {"''", Kind::kLength, 25.4},
                                             {"\u201d", Kind::kLength, 25.4},
                                             {"\u2033", Kind::kLength, 25.4},
                                             {"ft", Kind::kLength, 304.8},
                                             {"deg", Kind::kAngle, 1},
                                             {"\u00b0", Kind::kAngle, 1}});

// A misspelt name takes a length or an angle, so that it reaches the server, which suggests the
// right one.
Kind KindOf(const std::string& name) {
  const auto ends_with = [&](const char* end) { return absl::EndsWithIgnoreCase(name, end); };
  if (ends_with("mm")) return Kind::kLength;
  if (ends_with("deg")) return Kind::kAngle;
  if (ends_with("mpa")) return Kind::kModulus;
  return ends_with("count") || ends_with("cm3") ? Kind::kPlain : Kind::kUnknown;
}

bool Takes(Kind kind, const Unit& unit) {
  return kind == Kind::kUnknown ? unit.kind == Kind::kLength || unit.kind == Kind::kAngle
                                : unit.kind == kind;
}

const char* Examples(Kind kind) {
  if (kind == Kind::kLength) return "a length such as 15.9, 16mm, 0.02in or 5/8in";
  if (kind == Kind::kModulus) return "a modulus such as 3200, 3200MPa or 3.2GPa";
  if (kind == Kind::kMassPerLength) return "a mass per metre such as 600, 600g/m or 0.6kg/m";
  if (kind == Kind::kStiffness) return "a stiffness such as 50, 50Nm2 or 5e7Nmm2";
  return kind == Kind::kAngle ? "an angle such as 60 or 22.5deg" : "a number such as 2 or 1.5";
}

// "15.9", "5/8", "1 1/4" or "1-1/4".
std::optional<double> ParseNumber(absl::string_view text) {
  if (double number = 0; absl::SimpleAtod(text, &number)) return number;

  const std::vector<absl::string_view> halves = absl::StrSplit(text, '/');
  const absl::string_view top = absl::StripAsciiWhitespace(halves.front());
  const size_t gap = top.find_first_of(" -");
  const bool is_mixed = gap != absl::string_view::npos;
  uint32_t whole = 0;
  uint32_t numerator = 0;
  uint32_t denominator = 0;
  if (halves.size() != 2 || (is_mixed && !absl::SimpleAtoi(top.substr(0, gap), &whole)) ||
      !absl::SimpleAtoi(is_mixed ? top.substr(gap + 1) : top, &numerator) ||
      !absl::SimpleAtoi(halves.back(), &denominator) || denominator == 0) {
    return std::nullopt;
  }
  return whole + static_cast<double>(numerator) / denominator;
}

// Rounded to the digits that a double holds, so that 3/4in is 19.05 and not 19.049999999999997.
double Converted(double number, double factor) {
  return factor == 1 ? number : Rounded(number * factor, 15);
}

std::string Mistake(const std::string& text, Kind kind) {
  if (std::string mistake = MistakeInNumber(text); !mistake.empty()) return mistake;
  std::string unit;
  if (!RE2::FullMatch(text, R"([-+\d./ ]*\d\.? *([\pL°%][\pL\d/]*) *)", &unit)) return "";
  return fmt::format("; it has the unit {:?}, {}", unit,
                     kind == Kind::kPlain ? "and takes none" : "which it does not take");
}

std::string Tidied(const std::string& text) {
  return absl::AsciiStrToLower(absl::StripAsciiWhitespace(WithPlainSpaces(text)));
}

// In units of `per` mm or degrees, as a bare number is already.
double Parse(const std::string& name, const std::string& text, Kind kind, double per) {
  const std::string lowered = Tidied(text);
  absl::string_view digits = lowered;
  const auto* unit = std::ranges::find_if(
      kUnits, [&digits](const Unit& u) { return absl::ConsumeSuffix(&digits, u.suffix); });
  const bool has_unit = unit != kUnits.end();

  const std::optional<double> number = ParseNumber(digits);
  if (!number || (has_unit && !Takes(kind, *unit))) {
    throw WrongUsage(fmt::format("{} is {:?} but must be {}{}", name, text, Examples(kind),
                                 Mistake(text, kind)));
  }
  return Converted(*number, has_unit ? unit->factor / per : 1);
}

}  // namespace

double ParseQuantity(const std::string& name, const std::string& text) {
  return Parse(name, text, KindOf(name), 1);
}

double ParseInUnit(const std::string& name, const std::string& text, const std::string& unit) {
  const auto* own =
      std::ranges::find_if(kUnits, [&](const Unit& u) { return SameName(u.suffix, unit); });
  return own == kUnits.end() ? Parse(name, text, Kind::kUnknown, 1)
                             : Parse(name, text, own->kind, own->factor);
}

bool HasUnit(const std::string& text) {
  return std::ranges::any_of(kUnits,
                             [&](const Unit& u) { return Tidied(text).ends_with(u.suffix); });
}

}  // namespace mechc::cli

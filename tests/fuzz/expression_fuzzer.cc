// For libFuzzer, and for the unit tests' seeded text. Any text gives a fault or a finite number,
// and the formula that scripts get holds only arithmetic, and gives that very number.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <stdexcept>

#include "core/intent/bounds.h"
#include "core/intent/expression.h"

namespace mechc::part {
namespace {

constexpr std::array kNames{"a", "turn", "n"};

std::optional<Amount> Find(std::string_view name, bool is_measured) {
  constexpr std::array kMeasures{Measure::kLength, Measure::kAngle, Measure::kNone};
  constexpr std::array kValues{12.5, 30.0, 0.0};
  for (size_t i = 0; i < kNames.size(); ++i) {
    if (name != kNames[i]) continue;
    return Amount{{kValues[i], {'{', static_cast<char>('0' + i), '}'}},
                  Dimension::Of(is_measured ? kMeasures[i] : Measure::kNone)};
  }
  return std::nullopt;
}

void Require(bool holds, const std::string& what) {
  if (!holds) throw std::logic_error(what);
}

void Check(std::string_view text) {
  Number number;
  try {
    number = Evaluate(text, [](std::string_view name) { return Find(name, true); }).number;
  } catch (const BadExpression& bad) {
    return Require(!bad.cause.empty() && bad.cause.size() < 1000, "a cause fits a rejection");
  }
  Require(std::isfinite(number.value), "the value is finite");
  Require(number.formula.find_first_not_of("0123456789.e+-*/(){} ") == std::string::npos,
          number.formula + " is only arithmetic");

  // Units make a formula longer than its text, and two brackets deeper.
  const std::string formula = number.Spelt(std::vector<std::string>(kNames.begin(), kNames.end()));
  const auto brackets_and_signs =
      std::ranges::count_if(formula, [](char c) { return c == '(' || c == '-'; });
  if (formula.size() > kMostExpressionBytes ||
      static_cast<size_t>(brackets_and_signs) > kMostExpressionDepth)
    return;
  const Amount again = Evaluate(formula, [](std::string_view name) { return Find(name, false); });
  Require(again.number.value == number.value, formula + " gives the same value");
}

}  // namespace
}  // namespace mechc::part

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  mechc::part::Check({reinterpret_cast<const char*>(data), size});
  return 0;
}

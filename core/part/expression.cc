#include "core/part/expression.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "core/part/bounds.h"
#include "core/rejection/names.h"
#include "core/rejection/number_mistakes.h"

namespace mechc::part {
namespace {

bool StartsName(char c) { return absl::ascii_isalpha(c) || c == '_' || !absl::ascii_isascii(c); }

double Finite(double value) {
  if (std::isfinite(value)) return value;
  throw BadExpression(Reason::kNotFinite, "it gives a number that is too large");
}

Number Apply(const Number& left, char operation, const Number& right) {
  if (operation == '/' && right.value == 0) {
    throw BadExpression(Reason::kDivisionByZero, "it divides by zero");
  }
  double value = left.value;
  if (operation == '+') value += right.value;
  if (operation == '-') value -= right.value;
  if (operation == '*') value *= right.value;
  if (operation == '/') value /= right.value;
  return {Finite(value), fmt::format("{} {} {}", left.formula, operation, right.formula)};
}

Amount Combine(const Amount& left, char operation, const Amount& right) {
  const Dimension first = left.dimension;
  const Dimension second = right.dimension;
  Amount result{.number = Apply(left.number, operation, right.number),
                .dimension = first.IsBare() ? second : first,
                .may_be_ratio = left.may_be_ratio || right.may_be_ratio,
                .adds_bare_number = left.adds_bare_number || right.adds_bare_number};
  if (operation == '*' || operation == '/') {
    const int sign = operation == '*' ? 1 : -1;
    result.dimension = {first.length + sign * second.length, first.angle + sign * second.angle};
    result.may_be_ratio |= operation == '/' && second.IsBare();
  } else if (first.IsBare() != second.IsBare()) {
    result.adds_bare_number = true;
  } else if (first != second && first.measure() != Measure::kNone &&
             second.measure() != Measure::kNone) {
    throw BadExpression(Reason::kBadExpression, "it adds a length to an angle");
  }
  constexpr int kMostPower = 100;  // Parameters can raise each other's without end.
  if (std::abs(result.dimension.length) + std::abs(result.dimension.angle) > kMostPower) {
    throw BadExpression(Reason::kBadExpression, "it multiplies too many lengths or angles");
  }
  return result;
}

class Parser {
 public:
  Parser(std::string_view text, const Lookup& lookup) : rest_(text), lookup_(lookup) {}

  Amount Whole() {
    Amount amount = Sum(0);
    if (Peek()) Expected("+, -, * or /");
    return amount;
  }

 private:
  Amount Sum(size_t depth) {
    Amount sum = Product(depth);
    while (const auto operation = Take("+-")) sum = Combine(sum, *operation, Product(depth));
    return sum;
  }

  Amount Product(size_t depth) {
    Amount product = Factor(depth, false);
    while (const auto operation = Take("*/")) {
      product = Combine(product, *operation, Factor(depth, true));
    }
    return product;
  }

  Amount Factor(size_t depth, bool follows_factor) {
    if (depth > kMostExpressionDepth) {
      throw BadExpression(Reason::kBadExpression,
                          fmt::format("it is nested more than {} deep", kMostExpressionDepth));
    }
    if (const auto sign = Take("+-")) {
      Amount amount = Factor(depth + 1, follows_factor);
      Number& number = amount.number;
      if (sign == '+') return amount;
      const bool is_signed = number.formula.starts_with('-');
      number = {-number.value, is_signed ? number.formula.substr(1) : "-" + number.formula};
      return amount;
    }
    if (Take("(")) {
      Amount amount = Sum(depth + 1);
      if (!Take(")")) Expected("a closing bracket");
      amount.number.formula = "(" + amount.number.formula + ")";
      return amount;
    }
    if (const std::string_view name = TakeName(); !name.empty()) {
      if (Peek() == '(')
        throw BadExpression(Reason::kBadExpression,
                            "an expression has only + - * / and brackets, and no functions");
      if (std::optional<Amount> amount = lookup_(name)) return *std::move(amount);
      throw BadExpression(Reason::kUnknownName, "no parameter is called " + Quoted(name), name);
    }
    if (!follows_factor) RefuseHyphenatedFraction();
    Amount amount = Quantity();
    std::string& formula = amount.number.formula;
    if (follows_factor && formula.find(' ') != std::string::npos) formula = "(" + formula + ")";
    return amount;
  }

  Amount Quantity() {
    std::optional<Number> number = TakeFractionBeforeUnit();
    if (!number) number = TakeDecimal();
    if (!number) Expected("a number, a parameter or a bracket");
    if (const std::optional<Number> fraction = TakeFraction()) {
      number = Apply(*number, '+', *fraction);
      number->formula = "(" + number->formula + ")";
    }
    RefuseCommaOrMark();
    const std::string_view word = TakeName();
    if (word.empty()) return {*number};
    const UnitOfMeasure* unit = FindByName(kUnits, word);
    if (unit == nullptr) {
      throw BadExpression(Reason::kBadExpression,
                          fmt::format("{} follows a number but is not a unit ({})", Quoted(word),
                                      fmt::join(NamesIn(kUnits), ", ")));
    }
    if (unit->factor != 1) number = Apply(*number, '*', Number::Constant(unit->factor));
    return {*number, Dimension::Of(unit->measure)};
  }

  // To a person "1-1/2 in" is an inch and a half. As arithmetic it is 1 mm less half an inch.
  void RefuseHyphenatedFraction() const {
    Parser ahead = *this;
    if (!ahead.TakeDecimal() || !ahead.rest_.starts_with('-')) return;
    ahead.rest_.remove_prefix(1);
    if (ahead.rest_.starts_with(' ') || !ahead.TakeFractionBeforeUnit()) return;
    throw BadExpression(Reason::kAmbiguous,
                        "a hyphen before a fraction has two meanings; write 1 1/2 in for a mixed "
                        "number, or put spaces around a minus");
  }

  void RefuseCommaOrMark() const {
    const std::string_view mistake = MistakeAfterDigit(rest_);
    if (mistake.empty()) return;
    const char* cure = rest_.starts_with(',') ? "" : ", so name the unit, as in 2 in";
    throw BadExpression(Reason::kBadExpression, fmt::format("{}{}", mistake, cure));
  }

  std::optional<Number> TakeFractionBeforeUnit() {
    Parser ahead = *this;
    if (!ahead.TakeFraction() || ahead.TakeName().empty()) return std::nullopt;
    return TakeFraction();
  }

  std::optional<Number> TakeFraction() {
    const std::string_view before = rest_;
    const std::optional<Number> top = TakeDecimal();
    const std::optional<Number> bottom = top && Take("/") ? TakeDecimal() : std::nullopt;
    if (top && bottom) return Apply(*top, '/', *bottom);
    rest_ = before;
    return std::nullopt;
  }

  std::optional<Number> TakeDecimal() {
    const char first = Peek().value_or(' ');
    if (!absl::ascii_isdigit(first) && first != '.') return std::nullopt;
    double value = 0;
    const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), value);
    if (error == std::errc::invalid_argument) return std::nullopt;
    if (error != std::errc()) {
      throw BadExpression(Reason::kNotFinite, "a number in it is too large or too small");
    }
    rest_ = {end, rest_.end()};
    if (rest_.starts_with('.')) Expected("+, -, * or /");
    return Number::Constant(value);
  }

  std::string_view TakeName() {
    if (!StartsName(Peek().value_or(' '))) return {};
    const auto* end = std::ranges::find_if_not(
        rest_, [](char c) { return StartsName(c) || absl::ascii_isdigit(c); });
    const std::string_view name(rest_.begin(), end);
    rest_.remove_prefix(name.size());
    return name;
  }

  std::optional<char> Take(std::string_view any_of) {
    const std::optional<char> next = Peek();
    if (!next || any_of.find(*next) == std::string_view::npos) return std::nullopt;
    rest_.remove_prefix(1);
    return next;
  }

  std::optional<char> Peek() {
    while (!rest_.empty() && absl::ascii_isspace(rest_.front())) rest_.remove_prefix(1);
    return rest_.empty() ? std::nullopt : std::optional(rest_.front());
  }

  [[noreturn]] void Expected(std::string_view what) {
    throw BadExpression(
        Reason::kBadExpression,
        fmt::format("it needs {} {}", what, Peek() ? "before " + Quoted(rest_) : "at its end"));
  }

  std::string_view rest_;
  const Lookup& lookup_;
};

}  // namespace

Amount Evaluate(std::string_view text, const Lookup& lookup) {
  if (text.size() > kMostExpressionBytes) {
    throw BadExpression(Reason::kBadExpression,
                        fmt::format("it is longer than {} bytes", kMostExpressionBytes));
  }
  return Parser(text, lookup).Whole();
}

}  // namespace mechc::part

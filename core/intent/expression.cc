#include "core/intent/expression.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "core/intent/bounds.h"
#include "core/intent/functions.h"
#include "core/rejection/names.h"
#include "core/rejection/number_mistakes.h"

namespace mechc::part {
namespace {

constexpr std::string_view kOperators = "+, -, *, / or ^";

bool StartsName(char c) { return absl::ascii_isalpha(c) || c == '_' || !absl::ascii_isascii(c); }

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

Amount Arithmetic(const Amount& left, char operation, const Amount& right) {
  const Dimension first = left.dimension;
  const Dimension second = right.dimension;
  Amount result{.number = Apply(left.number, operation, right.number),
                .dimension = first.IsBare() ? second : first,
                .other_unit = left.other_unit != nullptr ? left.other_unit : right.other_unit,
                .may_be_ratio = left.may_be_ratio || right.may_be_ratio,
                .power_of_pi = std::max(left.power_of_pi, right.power_of_pi),
                .has_angle_with_pi = left.has_angle_with_pi || right.has_angle_with_pi};
  if (operation == '*' || operation == '/') {
    const int sign = operation == '*' ? 1 : -1;
    result.dimension = {first.length + sign * second.length, first.angle + sign * second.angle};
    result.power_of_pi = left.power_of_pi + sign * right.power_of_pi;
    result.may_be_ratio |= operation == '/' && second.IsBare();
    if (result.dimension.length == 0) result.other_unit = nullptr;
  } else if (first != second && first.measure() != Measure::kNone &&
             second.measure() != Measure::kNone) {
    throw BadExpression(Reason::kBadExpression, "it adds a length to an angle");
  }
  if (std::abs(result.dimension.length) + std::abs(result.dimension.angle) > kMostPowerOfUnits) {
    throw BadExpression(Reason::kBadExpression, "it multiplies too many lengths or angles");
  }
  return result;
}

// A term of a sum that lacks a unit of length, where both mm and another unit would fit.
struct AmbiguousTerm {
  std::string_view text;  // A view into the expression.
  bool is_literal;        // Whether a unit may follow it directly, as one may follow 0.5 or 3/8.
  bool is_bare;           // Whether it has no unit at all. "w / 0.5", as a count, has one too many.
  int power;              // The power of length that it lacks.
  std::string_view other_unit;  // Empty at first, if it lies outside the term's own sum.

  // What to write after the term to put it in mm, or else in the other unit.
  std::string Suffix(bool is_mm) const {
    const std::string_view unit = is_mm ? "mm" : other_unit;
    if (is_literal && power == 1) return fmt::format(" {}", unit);
    std::string suffix;
    for (int i = 0; i < std::abs(power); ++i) {
      suffix += power > 0 ? fmt::format(" * 1 {}", unit) : fmt::format(" / (1 {})", unit);
    }
    return suffix;
  }
};

// Returns the text with a unit after each term. The terms must be sorted by where they end.
std::string WithUnits(std::string_view text, const std::vector<AmbiguousTerm>& terms, bool is_mm) {
  std::string spelling;
  const char* done = text.begin();
  for (const AmbiguousTerm& term : terms) {
    spelling.append(done, term.text.end()).append(term.Suffix(is_mm));
    done = term.text.end();
  }
  return spelling.append(done, text.end());
}

[[noreturn]] void RefuseTerms(std::string_view text, std::vector<AmbiguousTerm> terms) {
  std::ranges::sort(terms, {}, [](const AmbiguousTerm& term) { return term.text.end(); });
  const AmbiguousTerm& first = terms.front();
  const std::vector spellings{WithUnits(text, terms, false), WithUnits(text, terms, true)};
  // A message quotes only the start of a long text, so then it spells only the first term.
  const bool is_short = Excerpt(spellings.back()) == spellings.back();
  const auto shown = [&](bool is_mm) {
    return Quoted(is_short ? WithUnits(text, terms, is_mm) : WithUnits(first.text, {first}, is_mm));
  };
  BadExpression bad(
      Reason::kAmbiguous,
      fmt::format("{} {}, so it is ambiguous; write {} or {}", Quoted(first.text),
                  first.is_bare ? "has no unit" : "depends on the unit that its lengths are in",
                  shown(false), shown(true)));
  if (spellings.back().size() <= kMostExpressionBytes) bad.spellings = spellings;
  throw std::move(bad);
}

// The power of length that every term of the sum should have. A sum of the wrong measure keeps its
// own, since that is another fault.
int LengthPower(const Amount& sum, std::optional<Measure> wanted) {
  return wanted && sum.CanBe(*wanted) ? Dimension::Of(*wanted).length : sum.dimension.length;
}

class Parser {
 public:
  Parser(std::string_view text, const Lookup& lookup, const Purpose& purpose,
         std::vector<AmbiguousTerm>& ambiguous)
      : rest_(text), lookup_(lookup), purpose_(purpose), ambiguous_(ambiguous) {}

  Amount Whole() {
    Amount amount = Sum(0, purpose_.measure);
    if (Peek()) Expected(kOperators);
    for (AmbiguousTerm& term : ambiguous_) {
      if (term.other_unit.empty()) term.other_unit = other_unit_;
    }
    std::erase_if(ambiguous_, [](const AmbiguousTerm& term) { return term.other_unit.empty(); });
    return amount;
  }

 private:
  // The text and the dimension of each term of a sum. A constant 0 is left out.
  using Terms = std::vector<std::pair<std::string_view, Dimension>>;

  Amount Sum(size_t depth, std::optional<Measure> wanted = {}) {
    Terms terms;
    Amount sum = TakeTerms(depth, terms);
    NoteAmbiguous(terms, sum, wanted);
    return sum;
  }

  Amount TakeTerms(size_t depth, Terms& terms) {
    const auto take_term = [&] {
      Peek();
      const std::string_view from = rest_;
      Amount term = Product(depth);
      if (term.number.value != 0 || !term.number.IsConstant()) {
        terms.emplace_back(std::string_view(from.begin(), rest_.begin()), term.dimension);
      }
      return term;
    };
    Amount sum = take_term();
    while (const auto operation = Take("+-")) sum = Arithmetic(sum, *operation, take_term());
    return sum;
  }

  void NoteAmbiguous(const Terms& terms, const Amount& sum, std::optional<Measure> measure) {
    if (sum.dimension.length == 0) return;
    const UnitOfMeasure* unit = sum.other_unit != nullptr ? sum.other_unit : purpose_.other_unit;
    const int wanted = LengthPower(sum, measure);
    for (auto [text, dimension] : terms) {
      if (dimension.length == wanted) continue;
      while (absl::ascii_isspace(text.back())) text.remove_suffix(1);
      ambiguous_.push_back({text, IsLiteral(text), dimension.IsBare(), wanted - dimension.length,
                            unit != nullptr ? unit->name : ""});
    }
  }

  // The arguments' units must agree as those of a sum's terms do.
  Amount Call(std::string_view name, size_t depth) {
    const Function* function = FindByName(Functions(), name);
    if (function == nullptr) {
      throw BadExpression(Reason::kBadExpression,
                          fmt::format("{} is not a function ({})", Quoted(name),
                                      fmt::join(NamesIn(Functions()), ", ")));
    }
    Terms terms;
    std::vector<Amount> arguments;
    Amount units;
    ++open_calls_;
    while (arguments.empty() || Take(",")) {
      units = Arithmetic(units, '+', arguments.emplace_back(TakeTerms(depth + 1, terms)));
      units.number = {};
    }
    --open_calls_;
    if (!Take(")")) Expected("a closing bracket");

    const size_t least = function->least_arguments;
    if (arguments.size() < least || arguments.size() > function->most_arguments) {
      throw BadExpression(
          Reason::kBadExpression,
          fmt::format("{} takes {} argument{}{}, not {}", function->name, least,
                      least > 1 ? "s" : "", least < function->most_arguments ? " or more" : "",
                      arguments.size()));
    }
    const std::optional<Measure> takes = function->takes;
    if (takes && units.dimension != Dimension::Of(*takes) && !units.dimension.IsBare() &&
        !units.may_be_ratio) {
      throw BadExpression(Reason::kBadExpression,
                          fmt::format("{} takes {}", function->name,
                                      takes == Measure::kAngle ? "an angle" : "a ratio"));
    }
    NoteAmbiguous(terms, units, takes ? std::optional(Measure::kNone) : std::nullopt);
    Amount result = function->apply(*function, arguments, units);
    result.has_angle_with_pi =
        units.has_angle_with_pi || (takes == Measure::kAngle && units.power_of_pi > 0);
    return result;
  }

  // Whether the text is one number, such as -0.5, 3/8 or 1 1/2.
  bool IsLiteral(std::string_view text) const {
    Parser ahead = *this;
    ahead.rest_ = text;
    ahead.Take("+-");
    if (!ahead.TakeAnyFraction()) ahead.TakeDecimal();
    return !ahead.Peek();
  }

  Amount Product(size_t depth) {
    const auto take_factor = [&](bool follows_factor) {
      Amount factor = Factor(depth, follows_factor);
      if (other_unit_.empty() && factor.other_unit != nullptr)
        other_unit_ = factor.other_unit->name;
      return factor;
    };
    Amount product = take_factor(false);
    while (const auto operation = Take("*/")) {
      product = Arithmetic(product, *operation, take_factor(true));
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
    Amount base = Primary(depth, follows_factor);
    if (Peek() && rest_.starts_with("**"))
      throw BadExpression(Reason::kBadExpression, "a power is written with ^");
    return Take("^") ? Raised(base, Factor(depth + 1, /*follows_factor=*/true)) : base;
  }

  Amount Primary(size_t depth, bool follows_factor) {
    if (Take("(")) {
      Amount amount = Sum(depth + 1);
      if (!Take(")")) Expected("a closing bracket");
      amount.number.formula = "(" + amount.number.formula + ")";
      return amount;
    }
    if (const std::string_view name = TakeName(); !name.empty()) {
      if (Take("(")) return Call(name, depth);
      if (std::optional<Amount> amount = lookup_(name)) return *std::move(amount);
      if (SameName(name, "pi"))
        return {.number = Number::Constant(std::numbers::pi), .power_of_pi = 1};
      RefuseFractionSign(name);
      throw BadExpression(Reason::kUnknownName, "no parameter is called " + Quoted(name), name);
    }
    Amount amount = Quantity(follows_factor);
    std::string& formula = amount.number.formula;
    if (follows_factor && formula.find(' ') != std::string::npos) formula = "(" + formula + ")";
    return amount;
  }

  Amount Quantity(bool follows_factor) {
    std::optional<Number> number = TakeFractionAsOneNumber(follows_factor);
    if (!number) {
      const std::optional<double> decimal = TakeDecimal();
      if (!decimal) Expected("a number, a parameter or a bracket");
      number = Number::Constant(*decimal);
    }
    if (!rest_.starts_with(',') || open_calls_ == 0) RefuseCommaOrMark();
    const std::string_view word = TakeName();
    if (word.empty()) return {*number};
    const UnitOfMeasure* unit = FindByName(kUnits, word);
    if (unit == nullptr) {
      RefuseFractionSign(word);
      throw BadExpression(Reason::kBadExpression,
                          fmt::format("{} follows a number but is not a unit ({})", Quoted(word),
                                      fmt::join(NamesIn(kUnits), ", ")));
    }
    if (unit->factor == 1) return {*number, Dimension::Of(unit->measure)};
    return {Apply(*number, '*', Number::Constant(unit->factor)), Dimension::Of(unit->measure),
            unit};
  }

  static void RefuseFractionSign(std::string_view word) {
    const std::string_view mistake = FractionSignMistake(word);
    if (!mistake.empty()) throw BadExpression(Reason::kBadExpression, std::string(mistake));
  }

  void RefuseCommaOrMark() const {
    const std::string_view mistake = MistakeAfterDigit(rest_);
    if (mistake.empty()) return;
    const char* cure = rest_.starts_with(',') ? "" : ", so name the unit, as in 2 in";
    throw BadExpression(Reason::kBadExpression, fmt::format("{}{}", mistake, cure));
  }

  // A mixed number is always one number, and a plain fraction is one only before a unit. Otherwise
  // the slash or the hyphen is an operator, and nothing is taken.
  std::optional<Number> TakeFractionAsOneNumber(bool follows_factor) {
    Parser ahead = *this;
    const std::optional<units::Fraction> fraction = ahead.TakeAnyFraction();
    if (!fraction) return std::nullopt;
    const std::string_view text(rest_.begin(), ahead.rest_.begin());
    if (fraction->has_hyphen && (follows_factor || text.find("- ") != std::string_view::npos)) {
      return std::nullopt;
    }
    Number number =
        Apply(Number::Constant(fraction->numerator), '/', Number::Constant(fraction->denominator));
    const bool has_unit = !ahead.TakeName().empty();
    // To a person "1-1/2 in" is an inch and a half. As arithmetic it is 1 mm less half an inch.
    if (fraction->has_hyphen && has_unit) {
      throw BadExpression(Reason::kAmbiguous,
                          "a hyphen before a fraction has two meanings; write 1 1/2 in for a mixed "
                          "number, or put spaces around a minus");
    }
    if (fraction->has_hyphen || (!fraction->whole && !has_unit)) return std::nullopt;
    rest_.remove_prefix(text.size());
    if (!fraction->whole) return number;
    number = Apply(Number::Constant(*fraction->whole), '+', number);
    return Number{number.value, "(" + number.formula + ")"};
  }

  std::optional<units::Fraction> TakeAnyFraction() {
    return units::TakeFraction(rest_, [this](std::string_view& text) {
      Parser ahead = *this;
      ahead.rest_ = text;
      const std::optional<double> decimal = ahead.TakeDecimal();
      text = ahead.rest_;
      return decimal;
    });
  }

  std::optional<double> TakeDecimal() {
    const char first = Peek().value_or(' ');
    if (!absl::ascii_isdigit(first) && first != '.') return std::nullopt;
    double value = 0;
    const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), value);
    if (error == std::errc::invalid_argument) return std::nullopt;
    if (error != std::errc()) {
      throw BadExpression(Reason::kNotFinite, "a number in it is too large or too small");
    }
    rest_ = {end, rest_.end()};
    if (rest_.starts_with('.')) Expected(kOperators);
    return value;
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
  const Purpose& purpose_;
  std::vector<AmbiguousTerm>& ambiguous_;
  int open_calls_ = 0;           // Within a call, a comma parts the arguments.
  std::string_view other_unit_;  // The first unit of length in the expression that is not mm.
};

}  // namespace

double Finite(double value) {
  if (std::isfinite(value)) return value;
  throw BadExpression(Reason::kNotFinite, "it gives a number that is too large");
}

Amount Evaluate(std::string_view text, const Lookup& lookup, const Purpose& purpose) {
  if (text.size() > kMostExpressionBytes) {
    throw BadExpression(Reason::kBadExpression,
                        fmt::format("it is longer than {} bytes", kMostExpressionBytes));
  }
  std::vector<AmbiguousTerm> ambiguous;
  const std::string plain = WithPlainSpaces(text);
  Amount amount = Parser(plain, lookup, purpose, ambiguous).Whole();
  if (!ambiguous.empty()) RefuseTerms(plain, std::move(ambiguous));
  return amount;
}

std::vector<std::string> InBothUnits(double number, int power, const UnitOfMeasure& other_unit) {
  const std::string text = fmt::to_string(number);
  const AmbiguousTerm term{text, true, true, power, other_unit.name};
  return {text + term.Suffix(false), text + term.Suffix(true)};
}

}  // namespace mechc::part

#include "core/intent/variables.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include <fmt/format.h>

#include "core/intent/faults.h"
#include "core/rejection/names.h"

namespace mechc::part {
namespace {

constexpr UnitOfMeasure kNoUnit{"", Measure::kNone, 1};
constexpr Range kAnyNumber{.min = -1e300, .max = 1e300};

std::string_view InWords(Measure measure) {
  if (measure == Measure::kNone) return "a count";
  return measure == Measure::kLength ? "a length" : "an angle";
}

Violation WrongMeasure(const std::string& path, Measure given, Measure wanted) {
  return Fault(path, Reason::kBadValue,
               fmt::format("is {} but must be {}", InWords(given), InWords(wanted)));
}

const UnitOfMeasure* FindUnit(std::string_view name) {
  return SameName(name, "") || SameName(name, "none") ? &kNoUnit : FindByName(kUnits, name);
}

std::string OverridePath(std::string_view name) {
  return fmt::format("overrides.{}", Excerpt(name));
}

Violation BadOverride(std::string_view name, Reason reason, std::string_view what) {
  return {Scope::kRequest, OverridePath(name), reason,
          fmt::format("overrides has {}, {}", Quoted(name), what)};
}

// Rejects an override of a parameter that declares no unit and whose own value is not in mm.
Violation AmbiguousOverride(std::string_view name, double value, int power,
                            const UnitOfMeasure& other_unit) {
  std::vector<std::string> spellings = InBothUnits(value, power, other_unit);
  Violation violation = BadOverride(
      name, Reason::kAmbiguous,
      fmt::format("but that parameter declares no unit and its own value is in {:?}, so {} is "
                  "ambiguous; declare its unit, or give it the value {:?} or {:?}",
                  other_unit.name, value, spellings.front(), spellings.back()));
  violation.allowed = std::move(spellings);
  return violation;
}

// Rounding error must not stop "0.3 / 0.1" from counting as three.
double NearlyWhole(double value) {
  return std::abs(value - std::round(value)) < kToleranceMm ? std::round(value) : value;
}

bool SaysTheSame(const Declaration& one, const Declaration& other) {
  return one.value == other.value && FindUnit(one.unit) == FindUnit(other.unit);
}

}  // namespace

std::string_view UnitName(Measure measure) {
  if (measure == Measure::kNone) return "";
  return measure == Measure::kLength ? "mm" : "deg";
}

// The overrides are noted first, so that a parameter which uses an overridden one follows it.
Variables::Variables(const std::vector<Declaration>& declarations, const Overrides& overrides,
                     Rejection& rejection)
    : rejection_(rejection), facts_(declarations.size()) {
  for (size_t i = 0; i < declarations.size(); ++i) Name(declarations, i);
  for (const auto& [name, value] : overrides) Override(name, value);
  for (size_t i = 0; i < declarations.size(); ++i) Declare(declarations[i], Item("parameters", i));
}

// The planners may declare a name more than once. If the declarations agree, the first stands. If
// not, only extras can use the name, and they see the last, as they do in Touch.
void Variables::Name(const std::vector<Declaration>& declarations, size_t index) {
  const Declaration& own = declarations[index];
  const std::string path = Item("parameters", index);
  if (own.name.empty())
    return rejection_.Add(Fault(path + ".name", Reason::kMissing, "is missing"));
  std::vector<size_t> namesakes;
  for (size_t i = 0; i < declarations.size(); ++i) {
    if (declarations[i].name == own.name) namesakes.push_back(i);
  }
  const auto differing = std::find_if(namesakes.begin() + 1, namesakes.end(), [&](size_t i) {
    return !SaysTheSame(declarations[namesakes.front()], declarations[i]);
  });
  const bool do_agree = differing == namesakes.end();
  if (const size_t standing = do_agree ? namesakes.front() : namesakes.back(); standing != index) {
    facts_[index].is_spare = true;
    warnings_.push_back(Fault(path, Reason::kUnusedParameter,
                              fmt::format("has no effect, since {} also declares {}",
                                          Item("parameters", standing), Quoted(own.name))));
    return;
  }
  names_.Add(own.name, index, path + ".name", rejection_);
  if (do_agree) return;
  facts_[index].clash = fmt::format(
      "{} and {} give {} different values or units, and either may be meant; rename one",
      Item("parameters", namesakes.front()), Item("parameters", *differing), Quoted(own.name));
}

void Variables::Override(const std::string& name, double value) {
  const std::optional<size_t> found = names_.Find(name);
  if (!found) {
    names_.RejectUnknown(
        BadOverride(name, Reason::kUnknownParameter, "which is not a parameter of the Intent"),
        name, rejection_);
  } else if (!facts_[*found].clash.empty()) {
    rejection_.Add(BadOverride(name, Reason::kAmbiguous, "but " + facts_[*found].clash));
  } else if (facts_[*found].replacement) {
    rejection_.Add(BadOverride(name, Reason::kConflict, "and the same in another spelling"));
  } else if (!std::isfinite(value)) {
    rejection_.Add(BadOverride(name, Reason::kNotFinite, "which is not a finite number"));
  } else {
    facts_[*found].replacement = {name, value};
  }
}

void Variables::Declare(const Declaration& declaration, const std::string& path) {
  Facts& facts = facts_[variables_.size()];
  const UnitOfMeasure* unit = FindUnit(declaration.unit);
  if (unit == nullptr) {
    rejection_.Add(
        NotAChoice(path + ".unit", declaration.unit, Reason::kBadValue, NamesIn(kUnits)));
    unit = &kNoUnit;
  }
  const std::string value_path = path + ".value";
  const Purpose purpose{.other_unit = unit->factor == 1 ? nullptr : unit,
                        .measure = unit == &kNoUnit ? std::nullopt : std::optional(unit->measure)};
  Amount amount = Evaluated(declaration.value, value_path, purpose, facts.inputs)
                      .value_or(Amount{Number::Constant(1)});
  facts.other_unit = unit == &kNoUnit ? amount.other_unit : purpose.other_unit;
  facts.dimension = unit == &kNoUnit ? amount.dimension : Dimension::Of(unit->measure);
  const Measure measure = facts.dimension.measure();
  if (facts.replacement) {
    const auto& [name, value] = *facts.replacement;
    if (unit == &kNoUnit && facts.other_unit != nullptr && value != 0) {
      rejection_.Add(AmbiguousOverride(name, value, facts.dimension.length, *facts.other_unit));
    }
    amount = {Number::Constant(value)};
    facts.inputs.clear();
  }

  // An expression that names a unit is in mm or degrees already.
  if (amount.dimension.IsBare()) amount.number = amount.number.Times(unit->factor);
  if (const Measure given = amount.dimension.measure();
      given != Measure::kNone && given != measure) {
    rejection_.Add(WrongMeasure(value_path, given, measure));
  }
  CheckRange({Scope::kIntent, value_path, UnitName(measure), amount.number.value}, kAnyNumber,
             rejection_);
  // In a script, a spare must not take the name of a parameter that stands.
  std::string label = declaration.name;
  while (facts.is_spare && names_.Find(label)) label += "_unused";
  variables_.push_back({label, declaration.description, std::string(unit->name), amount.number});
}

std::optional<Amount> Variables::Evaluated(const Value& value, const std::string& path,
                                           const Purpose& purpose, std::vector<size_t>& inputs) {
  if (const auto* number = value.If<double>()) return Amount{Number::Constant(*number)};
  const auto* text = value.If<std::string>();
  if (text == nullptr) {
    rejection_.Add(MustBe(path, value, "a number or an expression"));
    return std::nullopt;
  }
  const Lookup lookup = [&](std::string_view name) -> std::optional<Amount> {
    const std::optional<size_t> found = names_.Find(name);
    if (!found) return std::nullopt;
    if (!facts_[*found].clash.empty())
      throw BadExpression(Reason::kAmbiguous, facts_[*found].clash);
    if (*found >= variables_.size()) {
      throw BadExpression(Reason::kUnknownName, "a parameter may use only those before it");
    }
    inputs.push_back(*found);
    return Amount{{variables_[*found].number.value, fmt::format("{{{}}}", *found)},
                  facts_[*found].dimension,
                  facts_[*found].other_unit};
  };
  try {
    // A name that arithmetic could not hold, such as "hole size", may stand alone.
    if (std::optional<Amount> named = lookup(*text)) return named;
    Amount amount = Evaluate(*text, lookup, purpose);
    if (amount.has_angle_with_pi ||
        (purpose.measure == Measure::kAngle && amount.power_of_pi > 0)) {
      warnings_.push_back(
          Fault(path, Reason::kAmbiguous,
                fmt::format(
                    "is {}, which has pi in an angle, but angles are in degrees and not in radians",
                    Quoted(*text))));
    }
    return amount;
  } catch (const BadExpression& bad) {
    Violation fault =
        Fault(path, bad.reason, fmt::format("is {}, but {}", Quoted(*text), bad.cause));
    fault.allowed = bad.spellings;
    if (bad.unknown_name.empty()) {
      rejection_.Add(std::move(fault));
    } else {
      names_.RejectUnknown(std::move(fault), bad.unknown_name, rejection_);
    }
    return std::nullopt;
  }
}

Number Variables::Read(const Value& value, const std::string& path, Measure measure,
                       const Range& range) {
  std::vector<size_t> inputs;
  const std::optional<Amount> amount = Evaluated(value, path, {.measure = measure}, inputs);
  for (const size_t input : inputs) facts_[input].is_used = true;
  if (!amount) return {range.min};
  if (!amount->CanBe(measure)) {
    rejection_.Add(WrongMeasure(path, amount->dimension.measure(), measure));
    return {range.min};
  }
  const double exact = range.whole ? NearlyWhole(amount->number.value) : amount->number.value;
  return {CheckRange({Scope::kIntent, path, UnitName(measure), exact}, range, rejection_)
              .value_or(range.min),
          amount->number.formula};
}

void Variables::ReportUnused(std::vector<Violation>& warnings) {
  for (const Facts& facts : facts_ | std::views::reverse) {
    for (const size_t input : facts.inputs) facts_[input].is_used |= facts.is_used;
  }
  for (size_t i = 0; i < facts_.size(); ++i) {
    if (facts_[i].is_used || facts_[i].is_spare) continue;
    if (const auto& replacement = facts_[i].replacement) {
      rejection_.Add(BadOverride(replacement->first, Reason::kUnusedParameter,
                                 "but nothing uses that parameter, so the part would not change"));
    } else {
      warnings.push_back(
          Fault(Item("parameters", i), Reason::kUnusedParameter,
                fmt::format("is {}, which nothing uses", Quoted(variables_[i].name))));
    }
  }
}

}  // namespace mechc::part

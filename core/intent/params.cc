#include "core/intent/params.h"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <fmt/format.h>

namespace mechc::part {

const std::vector<std::string_view>& WorldAxisWords() {
  static const std::vector<std::string_view> words{
      "+x", "-x", "+y", "-y", "+z", "-z", "right", "left", "back", "front", "top", "bottom"};
  return words;
}

std::optional<WorldAxis> ParseWorldAxis(std::string_view text) {
  std::string word = absl::AsciiStrToLower(std::string(text));
  std::erase_if(word, absl::ascii_isspace);
  if (word.size() == 1) word += '+';
  if (word.size() == 2 && absl::ascii_isalpha(word[0])) std::swap(word[0], word[1]);
  const auto found = std::ranges::find(WorldAxisWords(), word);
  if (found == WorldAxisWords().end()) return std::nullopt;
  const auto place = static_cast<int>(found - WorldAxisWords().begin());
  return WorldAxis{.index = place / 2 % 3, .sign = place % 2 == 0 ? 1 : -1};
}

Params::Params(const Object& given, std::string path, const Kind& kind, Variables& all_variables,
               Rejection& all_faults)
    : variables(all_variables),
      rejection(all_faults),
      kind_(kind),
      path_(std::move(path)),
      given_(kind.params.size()),
      faults_before_(all_faults.count()) {
  for (const auto& [name, value] : given) Take(name, value);
  CheckOneOf();
}

void Params::Take(const std::string& name, const Value& value) {
  const Param* param = FindByName(kind_.params, name);
  if (param == nullptr) {
    if (rejection.is_full()) return rejection.CountOmitted(1);
    return rejection.Add(WithChoices(
        {Scope::kIntent, Path(Excerpt(name)), Reason::kUnknownParameter,
         fmt::format("{} has {}, which is not a param of {}", path_, Quoted(name), kind_.name)},
        name, NamesIn(kind_.params)));
  }
  if (value.IsNull()) return;
  const Value*& place = given_[param - kind_.params.data()];
  if (place != nullptr) {
    Reject(param->name, Reason::kConflict, "is given more than once, in different spellings");
  }
  place = &value;
}

void Params::CheckOneOf() {
  if (kind_.one_of.empty()) return;
  std::vector<std::string_view> given = kind_.one_of;
  std::erase_if(given, [&](std::string_view name) { return !Has(name); });
  if (given.empty()) {
    Reject(kind_.one_of.front(), Reason::kMissing,
           fmt::format("is missing; give it or {}",
                       fmt::join(kind_.one_of.begin() + 1, kind_.one_of.end(), " or ")));
  } else if (given.size() > 1) {
    Reject(given.back(), Reason::kConflict, fmt::format("excludes {}; give one", given.front()));
  }
}

size_t Params::Place(std::string_view name) const {
  const auto found = std::ranges::find(kind_.params, name, &Param::name);
  if (found == kind_.params.end())
    throw std::logic_error(fmt::format("{} is not in its table", name));
  return found - kind_.params.begin();
}

std::string Params::Path(std::string_view name) const { return fmt::format("{}.{}", path_, name); }

bool Params::Has(std::string_view name) const { return given_[Place(name)] != nullptr; }

const Value& Params::Raw(std::string_view name) const {
  const size_t place = Place(name);
  return given_[place] != nullptr ? *given_[place] : kind_.params[place].fallback;
}

Number Params::Figure(std::string_view name) {
  const Param& param = kind_.params[Place(name)];
  // If an optional param is needed after all, its absence has been rejected already.
  if (Raw(name).IsNull() && !param.is_required) return {param.range.min};
  return variables.Read(Raw(name), Path(name), param.measure, param.range);
}

std::optional<Number> Params::FigureIfGiven(std::string_view name) {
  return Has(name) ? std::optional(Figure(name)) : std::nullopt;
}

Number Params::Radius() { return Has("diameter") ? Figure("diameter").Halved() : Figure("radius"); }

bool Params::Flag(std::string_view name) {
  const Value& value = Raw(name);
  std::string word;
  if (const auto* flag = value.If<bool>()) return *flag;
  if (const auto* number = value.If<double>()) word = fmt::to_string(*number);
  if (const auto* text = value.If<std::string>()) word = Trimmed(*text);
  if (word == "1" || SameName(word, "true")) return true;
  if (word != "0" && !SameName(word, "false")) {
    rejection.Add(MustBe(Path(name), value, "true or false"));
  }
  return false;
}

const std::vector<std::string_view>& Params::WordsOf(std::string_view name) const {
  return kind_.params[Place(name)].words;
}

bool Params::IsWord(std::string_view name, std::string_view word) const {
  const auto* text = Raw(name).If<std::string>();
  return text != nullptr && SameName(word, *text);
}

std::string_view Params::Word(std::string_view name) {
  const std::vector<std::string_view>& words = WordsOf(name);
  for (const std::string_view word : words) {
    if (IsWord(name, word)) return word;
  }
  Violation fault = NotAChoice(Path(name), Raw(name), Reason::kBadValue, words);
  if (kind_.params[Place(name)].type == Param::kPlane)
    fault.message += R"(; {"normal": [x, y, z]} will also do)";
  rejection.Add(std::move(fault));
  return words.front();
}

Vector Params::Direction(std::string_view name) {
  const Value& value = Raw(name);
  if (value.If<List>() != nullptr) return DirectionAt(value, Path(name));
  const auto* text = value.If<std::string>();
  if (const auto axis = text != nullptr ? ParseWorldAxis(*text) : std::nullopt)
    return axis->AsVector();
  Violation fault = NotAChoice(Path(name), value, Reason::kBadValue, WorldAxisWords());
  fault.message += "; a list [x, y, z] will also do";
  rejection.Add(std::move(fault));
  return WorldAxis{}.AsVector();
}

Vector Params::DirectionAt(const Value& value, const std::string& path) {
  const size_t faults_before = rejection.count();
  Vector direction = PointAt(value, path);
  if (rejection.count() == faults_before) {
    if (ValueOf(direction).Length() > kToleranceMm) return direction;
    rejection.Add(Fault(path, Reason::kBadValue, "has no length, so it is not a direction"));
  }
  return WorldAxis{}.AsVector();
}

template <size_t kCount>
std::array<Number, kCount> Params::Lengths(const Value& value, const std::string& path,
                                           std::string_view wanted,
                                           const std::array<Range, kCount>& ranges) {
  std::array<Number, kCount> lengths;
  const auto* numbers = value.If<List>();
  if (numbers == nullptr || numbers->size() != kCount) {
    rejection.Add(MustBe(path, value, wanted));
    return lengths;
  }
  for (size_t i = 0; i < kCount; ++i)
    lengths.at(i) = variables.Read((*numbers)[i], Item(path, i), Measure::kLength, ranges.at(i));
  return lengths;
}

Vector Params::PointAt(const Value& value, const std::string& path) {
  return Lengths<3>(value, path, "[x, y, z]", {kCoordinates, kCoordinates, kCoordinates});
}

Uv Params::UvAt(const Value& value, const std::string& path) {
  return Lengths<2>(value, path, "[u, v]", {kCoordinates, kCoordinates});
}

Vector Params::CircleAt(const Value& value, const std::string& path) {
  return Lengths<3>(value, path, "[u, v, radius]", {kCoordinates, kCoordinates, kRadii});
}

std::optional<Params> Params::ObjectAt(const Value& value, const std::string& path,
                                       const Kind& kind, std::string_view wanted) {
  if (const auto* object = value.If<Object>())
    return Params(*object, path, kind, variables, rejection);
  rejection.Add(MustBe(path, value, wanted));
  return std::nullopt;
}

const List& Params::Items(std::string_view name, std::string_view wanted, std::string_view things,
                          const Range& count) {
  static const List none;
  const auto* list = Raw(name).If<List>();
  if (list == nullptr) rejection.Add(MustBe(Path(name), Raw(name), wanted));
  return list != nullptr && CheckCount(Path(name), list->size(), things, count, rejection) ? *list
                                                                                           : none;
}

void Params::Exclude(std::initializer_list<std::string_view> names, std::string_view when,
                     std::string_view remedy) {
  for (const std::string_view name : names) {
    if (Has(name)) Reject(name, Reason::kConflict, fmt::format("has no use {}; {}", when, remedy));
  }
}

void Params::AtLeast(std::string_view name, const Number& number, double least,
                     std::string_view purpose) {
  if (!IsSound() || number.value >= least - kToleranceMm) return;
  rejection.Add(PastLimit(
      {Scope::kIntent, Path(name), UnitName(kind_.params[Place(name)].measure), number.value},
      Reason::kOutOfRange, {Bound::kMin, least}, purpose));
}

void Params::AtMost(std::string_view name, const Number& number, double most,
                    std::string_view purpose, Reason reason) {
  if (!IsSound() || number.value <= most + kToleranceMm) return;
  rejection.Add(PastLimit(
      {Scope::kIntent, Path(name), UnitName(kind_.params[Place(name)].measure), number.value},
      reason, {Bound::kMax, most}, purpose));
}

void Params::Reject(std::string_view name, Reason reason, std::string_view what,
                    std::vector<std::string> allowed) {
  Violation violation = Fault(Path(name), reason, what);
  violation.allowed = std::move(allowed);
  rejection.Add(std::move(violation));
}

}  // namespace mechc::part

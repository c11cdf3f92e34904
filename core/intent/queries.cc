#include "core/intent/queries.h"

#include <algorithm>

#include <fmt/format.h>

namespace mechc::part {
namespace {

struct NamedRule {
  std::string_view name;
  Selector::Rule rule;
  Heading heading{};
};

constexpr auto kRules = std::to_array<NamedRule>({{"all", Selector::kEvery},
                                                  {"parallel_x", Selector::kParallel, {0}},
                                                  {"parallel_y", Selector::kParallel, {1}},
                                                  {"parallel_z", Selector::kParallel, {2}},
                                                  {"straight", Selector::kStraight},
                                                  {"circular", Selector::kCircular},
                                                  {"concave", Selector::kConcave},
                                                  {"convex", Selector::kConvex}});

size_t TermCount(const Value& value) {
  size_t count = value.If<std::string>() != nullptr ? 1 : 0;
  if (const auto* list = value.If<List>()) {
    for (const Value& item : *list) count += std::max<size_t>(1, TermCount(item));
  }
  if (const auto* object = value.If<Object>(); object != nullptr && !object->empty()) {
    count = SameName(object->front().first, "all") ? TermCount(object->front().second) : 1;
  }
  return count;
}

Selector Read(const Value& value, const std::string& path, size_t depth, Params& params);

Selector ReadWord(const std::string& word, const std::string& path, Params& params) {
  if (const NamedRule* named = FindByName(kRules, word)) return {named->rule, named->heading};
  if (const auto heading = ParseHeading(word)) return {Selector::kFacing, *heading};
  std::vector<std::string_view> choices = SelectorWords();
  std::ranges::copy(HeadingWords(), std::back_inserter(choices));
  params.rejection.Add(NotAChoice(path, word, Reason::kBadValue, std::move(choices)));
  return {};
}

Selector ReadTerms(Selector::Rule rule, const Value& value, const std::string& path, size_t depth,
                   Params& params) {
  Selector selector{rule};
  const auto* terms = value.If<List>();
  if (terms == nullptr || terms->empty()) {
    params.rejection.Add(MustBe(path, value, "a list of one or more selectors"));
  } else if (depth == kMostSelectorDepth) {
    params.Reject("edges", Reason::kBadValue,
                  fmt::format("is nested more than {} deep", kMostSelectorDepth));
  } else {
    for (const Value& term : *terms) {
      selector.terms.push_back(Read(term, Item(path, selector.terms.size()), depth + 1, params));
    }
  }
  return selector;
}

Selector ReadNear(const Value& value, const std::string& path, Params& params) {
  Selector selector{Selector::kNear};
  const auto* numbers = value.If<List>();
  if (numbers == nullptr || numbers->size() != 3) {
    params.rejection.Add(MustBe(path, value, "[x, y, z]"));
    return selector;
  }
  for (size_t axis = 0; axis < 3; ++axis) {
    selector.point[axis] =
        params.variables.Read((*numbers)[axis], Item(path, axis), Measure::kLength, kCoordinates);
  }
  return selector;
}

Selector Read(const Value& value, const std::string& path, size_t depth, Params& params) {
  if (const auto* word = value.If<std::string>()) return ReadWord(*word, path, params);
  if (value.If<List>() != nullptr) return ReadTerms(Selector::kAnyOf, value, path, depth, params);
  if (const auto* object = value.If<Object>(); object != nullptr && object->size() == 1) {
    const auto& [key, inner] = object->front();
    if (SameName(key, "near")) return ReadNear(inner, path + ".near", params);
    if (SameName(key, "all")) {
      return ReadTerms(Selector::kAllOf, inner, path + ".all", depth, params);
    }
  }
  params.rejection.Add(
      MustBe(path, value, R"(a word, a list, {"near": [x, y, z]} or {"all": [...]})"));
  return {};
}

}  // namespace

std::vector<std::string_view> SelectorWords() { return NamesIn(kRules); }

Selector ReadSelector(Params& params) {
  const Value& value = params.Raw("edges");
  const std::string path = params.Path("edges");
  if (!CheckCount(path, TermCount(value), "selectors", Between(0, kMostSelectorTerms),
                  params.rejection)) {
    return {};
  }
  return Read(value, path, 0, params);
}

}  // namespace mechc::part

#include "core/intent/queries.h"

#include <algorithm>

#include <fmt/format.h>

namespace mechc::part {
namespace {

struct NamedRule {
  std::string_view name;
  EdgeQuery::Rule rule;
  int axis = 0;  // Only kParallel has an axis.
};

constexpr auto kRules = std::to_array<NamedRule>({{"all", EdgeQuery::kEvery},
                                                  {"parallel_x", EdgeQuery::kParallel, 0},
                                                  {"parallel_y", EdgeQuery::kParallel, 1},
                                                  {"parallel_z", EdgeQuery::kParallel, 2},
                                                  {"straight", EdgeQuery::kStraight},
                                                  {"circular", EdgeQuery::kCircular},
                                                  {"concave", EdgeQuery::kConcave},
                                                  {"convex", EdgeQuery::kConvex}});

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

// No selector is a number, so a list that holds one can only be meant as [x, y, z].
bool IsDirection(const List& list) {
  return list.size() == 3 &&
         std::ranges::any_of(list, [](const Value& item) { return item.If<double>() != nullptr; });
}

EdgeQuery EdgesOfFaces(const Vector& facing) {
  return {.rule = EdgeQuery::kOfFaces, .faces = {facing}};
}

EdgeQuery Read(const Value& value, const std::string& path, size_t depth, Params& params);

EdgeQuery ReadWord(const std::string& word, const std::string& path, Params& params) {
  if (const NamedRule* named = FindByName(kRules, word))
    return {named->rule, WorldAxis{named->axis}.AsVector()};
  if (const auto axis = ParseWorldAxis(word)) return EdgesOfFaces(axis->AsVector());
  params.rejection.Add(
      NotAChoice(path, word, Reason::kBadValue, Joined(SelectorWords(), WorldAxisWords())));
  return {};
}

EdgeQuery ReadTerms(EdgeQuery::Rule rule, const Value& value, const std::string& path, size_t depth,
                    Params& params) {
  EdgeQuery query{rule};
  const auto* terms = value.If<List>();
  if (terms == nullptr || terms->empty()) {
    params.rejection.Add(MustBe(path, value, "a list of one or more selectors"));
  } else if (depth == kMostSelectorDepth) {
    params.Reject("edges", Reason::kBadValue,
                  fmt::format("is nested more than {} deep", kMostSelectorDepth));
  } else {
    for (const Value& term : *terms) {
      query.terms.push_back(Read(term, Item(path, query.terms.size()), depth + 1, params));
    }
  }
  return query;
}

EdgeQuery Read(const Value& value, const std::string& path, size_t depth, Params& params) {
  if (const auto* word = value.If<std::string>()) return ReadWord(*word, path, params);
  if (const auto* list = value.If<List>()) {
    return IsDirection(*list) ? EdgesOfFaces(params.DirectionAt(value, path))
                              : ReadTerms(EdgeQuery::kAnyOf, value, path, depth, params);
  }
  if (const auto* object = value.If<Object>(); object != nullptr && object->size() == 1) {
    const auto& [key, inner] = object->front();
    if (SameName(key, "near")) return {EdgeQuery::kNear, params.PointAt(inner, path + ".near")};
    if (SameName(key, "all")) {
      return ReadTerms(EdgeQuery::kAllOf, inner, path + ".all", depth, params);
    }
  }
  params.rejection.Add(
      MustBe(path, value, R"(a word, a list, {"near": [x, y, z]} or {"all": [...]})"));
  return {};
}

}  // namespace

std::vector<std::string_view> SelectorWords() { return NamesIn(kRules); }

EdgeQuery ReadEdges(Params& params) {
  const Value& value = params.Raw("edges");
  const std::string path = params.Path("edges");
  if (!CheckCount(path, TermCount(value), "selectors", Between(0, kMostSelectorTerms),
                  params.rejection)) {
    return {};
  }
  return Read(value, path, 0, params);
}

}  // namespace mechc::part

#include "core/intent/queries.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/history/ids.h"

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

struct NamedSurface {
  std::string_view name;
  FaceQuery::Rule rule;
};

constexpr auto kSurfaces = std::to_array<NamedSurface>(
    {{"flat", FaceQuery::kFlat}, {"cylindrical", FaceQuery::kCylindrical}});

size_t TermCount(const Value& value) {
  size_t count = value.If<std::string>() != nullptr ? 1 : 0;
  if (const auto* list = value.If<List>()) {
    for (const Value& item : *list) count += std::max<size_t>(1, TermCount(item));
  }
  if (const auto* object = value.If<Object>(); object != nullptr && !object->empty()) {
    count = SameName(object->front().first, "near") ? 1 : TermCount(object->front().second);
  }
  return count;
}

// No selector is a number, so a list that holds one can only be meant as [x, y, z].
bool IsDirection(const List& list) {
  return list.size() == 3 &&
         std::ranges::any_of(list, [](const Value& item) { return item.If<double>() != nullptr; });
}

EdgeQuery EdgesOf(FaceQuery faces) {
  return {.rule = EdgeQuery::kOfFaces, .faces = {std::move(faces)}};
}

// A selector, or one of the terms within it.
struct Term {
  const Value& value;
  std::string path;
  size_t depth = 0;

  // Returns what this holds, if it is an object with just this key.
  std::optional<Term> Under(std::string_view key) const {
    const auto* object = value.If<Object>();
    if (object == nullptr || object->size() != 1 || !SameName(object->front().first, key))
      return std::nullopt;
    return Term{object->front().second, fmt::format("{}.{}", path, key), depth};
  }

  Term Deeper() const { return {value, path, depth + 1}; }
  Term At(size_t i) const { return {value.If<List>()->at(i), Item(path, i), depth + 1}; }
};

class SelectorReader {
 public:
  // The param takes `other_words` too, so a rejection offers them.
  SelectorReader(const Term& whole, Params& params, Draft& draft,
                 std::vector<std::string_view> other_words = {})
      : whole_(whole),
        params_(params),
        draft_(draft),
        other_words_(std::move(other_words)),
        is_small_(CheckCount(whole.path, TermCount(whole.value), "selectors",
                             Between(0, kMostSelectorTerms), params.rejection)) {}

  EdgeQuery Edges(const Term& term) {
    if (!Fits(term)) return {};
    if (const auto* word = term.value.If<std::string>()) return EdgesOfWord(*word, term.path);
    if (const auto* list = term.value.If<List>(); list != nullptr && IsDirection(*list))
      return EdgesOf(Faces(term));
    if (const auto near = term.Under("near"))
      return {EdgeQuery::kNear, params_.PointAt(near->value, near->path)};
    if (const auto of = term.Under("of")) return EdgesOf(Faces(*of));
    if (term.Under("made_by") || term.Under("face")) return EdgesOf(Faces(term));
    if (const auto id = term.Under("edge")) return {.rule = EdgeQuery::kWithId, .id = Id(*id)};
    if (const auto between = term.Under("between")) return EdgesBetween(*between);
    return Compound(
        term, &SelectorReader::Edges,
        R"(a word, a list, or an object with one of edge, near, of, between, all and not)");
  }

  FaceQuery Faces(const Term& term) {
    if (!Fits(term)) return {};
    if (const auto* word = term.value.If<std::string>()) return FacesOfWord(*word, term.path);
    if (const auto* list = term.value.If<List>(); list != nullptr && IsDirection(*list))
      return {FaceQuery::kFacing, params_.DirectionAt(term.value, term.path)};
    if (const auto near = term.Under("near"))
      return {FaceQuery::kNear, params_.PointAt(near->value, near->path)};
    if (const auto made_by = term.Under("made_by")) return FacesMadeBy(*made_by);
    if (const auto id = term.Under("face")) return {.rule = FaceQuery::kWithId, .id = Id(*id)};
    return Compound(term, &SelectorReader::Faces,
                    R"(a word, a list, or an object with one of face, made_by, near, all and not)");
  }

  std::set<size_t> makers;  // These are all the steps that the selector names.

 private:
  bool Fits(const Term& term) {
    if (is_small_ && term.depth > kMostSelectorDepth) {
      is_small_ = false;
      params_.rejection.Add(Fault(whole_.path, Reason::kBadValue,
                                  fmt::format("is nested more than {} deep", kMostSelectorDepth)));
    }
    return is_small_;
  }

  // Reads a list, {"all": [...]} or {"not": ...}, which are alike for faces and edges.
  template <typename Query>
  Query Compound(const Term& term, Query (SelectorReader::*read)(const Term&),
                 std::string_view wanted) {
    if (const auto negated = term.Under("not"))
      return {.rule = Query::kNot, .terms = {(this->*read)(negated->Deeper())}};
    const std::optional<Term> all = term.Under("all");
    const Term& list = all ? *all : term;
    const auto* items = list.value.If<List>();
    Query query{all ? Query::kAllOf : Query::kAnyOf};
    if (items == nullptr || items->empty()) {
      params_.rejection.Add(
          MustBe(list.path, list.value,
                 all || items != nullptr ? "a list of one or more selectors" : wanted));
      return query;
    }
    for (size_t i = 0; i < items->size(); ++i) query.terms.push_back((this->*read)(list.At(i)));
    return query;
  }

  EdgeQuery EdgesOfWord(const std::string& word, const std::string& path) {
    if (const NamedRule* named = FindByName(kRules, word))
      return {named->rule, WorldAxis{named->axis}.AsVector()};
    if (std::optional<FaceQuery> faces = Facing(word, path)) return EdgesOf(*std::move(faces));
    RejectWord(word, path, EdgeWords());
    return {};
  }

  FaceQuery FacesOfWord(const std::string& word, const std::string& path) {
    if (const NamedSurface* named = FindByName(kSurfaces, word)) return {named->rule};
    if (std::optional<FaceQuery> faces = Facing(word, path)) return *std::move(faces);
    RejectWord(word, path, Joined(other_words_, FaceWords()));
    return {};
  }

  // Reads "top" or "boss.top".
  std::optional<FaceQuery> Facing(const std::string& word, const std::string& path) {
    const size_t dot = word.rfind('.');
    const std::optional<WorldAxis> side = ParseWorldAxis(word.substr(dot + 1));
    if (!side) return std::nullopt;
    FaceQuery query{FaceQuery::kFacing, side->AsVector()};
    if (dot != std::string::npos) AddMaker(word.substr(0, dot), path, query);
    return query;
  }

  void RejectWord(const std::string& word, const std::string& path,
                  std::vector<std::string_view> words) {
    Violation fault =
        NotAChoice(path, word, Reason::kBadValue, Joined(std::move(words), WorldAxisWords()));
    if (const std::string id = word.substr(0, word.rfind('.')); draft_.step_ids.Find(id)) {
      fault.message += fmt::format(R"(; for that step, give {} or {{"made_by": {}}})",
                                   Quoted(id + ".top"), Quoted(id));
    }
    if (StepIn(word, draft_.history.steps) && word.find('/') != std::string::npos) {
      fault.message +=
          fmt::format(R"(; for an id, give {{"{}": {}}})",
                      word.find('|') == std::string::npos ? "face" : "edge", Quoted(word));
    }
    params_.rejection.Add(std::move(fault));
  }

  EdgeQuery EdgesBetween(const Term& pair) {
    const auto* sides = pair.value.If<List>();
    if (sides != nullptr && sides->size() == 2)
      return {.rule = EdgeQuery::kBetween, .faces = {Faces(pair.At(0)), Faces(pair.At(1))}};
    params_.rejection.Add(MustBe(pair.path, pair.value, "a list of two selectors of faces"));
    return {};
  }

  FaceQuery FacesMadeBy(const Term& ids) {
    FaceQuery query{FaceQuery::kMadeBy};
    const auto* list = ids.value.If<List>();
    if (list == nullptr || list->empty()) AddMaker(ids.value, ids.path, query);
    for (size_t i = 0; list != nullptr && i < list->size(); ++i)
      AddMaker((*list)[i], Item(ids.path, i), query);
    return query;
  }

  // Only the worker can tell whether the face is there. Its step tells which body to look on.
  std::string Id(const Term& term) {
    const auto* text = term.value.If<std::string>();
    if (text == nullptr) {
      params_.rejection.Add(MustBe(term.path, term.value, "an id from a part's report"));
      return "";
    }
    const std::string_view id = Trimmed(*text);
    if (const std::optional<size_t> place = StepIn(id, draft_.history.steps)) makers.insert(*place);
    draft_.selects_by_id = true;
    return std::string(id);
  }

  void AddMaker(const Value& id, const std::string& path, FaceQuery& query) {
    Rejection& rejection = params_.rejection;
    const auto* text = id.If<std::string>();
    if (text == nullptr) return rejection.Add(MustBe(path, id, "the id of an earlier step"));
    const auto fault = [&](std::string_view what) {
      return Fault(path, Reason::kUnknownId, fmt::format("names {}, {}", Quoted(*text), what));
    };
    const std::optional<size_t> place = draft_.step_ids.Find(*text);
    if (!draft_.has_steps) {
      rejection.Add(fault("but only an Intent of steps can select by id"));
    } else if (!place) {
      draft_.step_ids.RejectUnknown(
          fault(draft_.body_names.Find(*text) ? "which is a body and not a step"
                                              : "which is not the id of a step"),
          *text, rejection);
    } else if (*place >= draft_.history.steps.size()) {
      rejection.Add(fault("which does not come before this step"));
    } else {
      query.makers.push_back(*place);
      makers.insert(*place);
    }
  }

  const Term& whole_;
  Params& params_;
  Draft& draft_;
  std::vector<std::string_view> other_words_;
  bool is_small_;
};

std::optional<size_t> BodyWithFacesOf(const std::set<size_t>& makers, const Draft& draft) {
  const auto has_faces = [&](size_t body) {
    const Draft::BodyState& state = draft.bodies[body];
    const auto is_maker = [&](size_t step) { return state.makers.contains(step); };
    return state.exists && (makers.empty() || std::ranges::any_of(makers, is_maker));
  };
  if (has_faces(draft.present_body)) return draft.present_body;
  for (size_t body = 0; body < (makers.empty() ? 1 : draft.bodies.size()); ++body) {
    if (has_faces(body)) return body;
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::string_view> EdgeWords() { return NamesIn(kRules); }
std::vector<std::string_view> FaceWords() { return NamesIn(kSurfaces); }

EdgeQuery ReadEdges(Params& params, Draft& draft) {
  const Term whole{params.Raw("edges"), params.Path("edges")};
  return SelectorReader(whole, params, draft).Edges(whole);
}

FaceQuery ReadFaces(std::string_view name, Params& params, Draft& draft) {
  const Term whole{params.Raw(name), params.Path(name)};
  return SelectorReader(whole, params, draft, params.WordsOf(name)).Faces(whole);
}

FaceReference ReadFaceReference(const Value& value, const std::string& path, Params& params,
                                Draft& draft, std::vector<std::string_view> other_words) {
  if (!draft.has_steps) {
    params.rejection.Add(Fault(path, Reason::kConflict,
                               "needs an Intent of steps, in place of features and modifiers"));
    return {};
  }
  const size_t faults_before = params.rejection.count();
  const Term whole{value, path};
  SelectorReader reader(whole, params, draft, std::move(other_words));
  FaceReference reference{reader.Faces(whole), path};
  const std::optional<size_t> body = BodyWithFacesOf(reader.makers, draft);
  if (body != draft.present_body) reference.body = body;
  if (!body && params.rejection.count() == faults_before) {
    params.rejection.Add(Fault(path, Reason::kUnknownId,
                               "selects faces, but there is no body yet to have them; add a solid "
                               "first, or name a step as in \"base.top\""));
  }
  draft.reads_body = true;
  return reference;
}

}  // namespace mechc::part

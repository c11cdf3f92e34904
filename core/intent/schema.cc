#include "core/intent/schema.h"

#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/history/tasks.h"
#include "core/intent/expectation.h"
#include "core/intent/frames.h"
#include "core/intent/kinds/kinds.h"
#include "core/intent/queries.h"

namespace mechc::part {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* kDescription =
    "This describes a solid part. Lengths are in mm and angles in degrees. Any number may be a "
    "string: a quantity such as \"3/8 in\", a parameter's name, or arithmetic on those with + - * "
    "/ ^, brackets, pi, and sqrt sin cos tan asin acos atan atan2 hypot min max abs floor ceil "
    "round. Give steps, or else features and modifiers, but not both.";

// Features and modifiers are offered fewer forms than steps are.
enum class Forms { kWordsAndIds, kAll };

Json Reference(std::string_view name) { return {{"$ref", fmt::format("#/$defs/{}", name)}}; }

Json AnyOf(const std::vector<Json>& choices) { return {{"anyOf", choices}}; }

Json Described(Json schema, std::string_view description) {
  schema["description"] = description;
  return schema;
}

Json Figure(double value) {
  return value == std::round(value) ? Json(std::llround(value)) : Json(value);
}

Json Text(std::string_view description) {
  return {{"type", "string"}, {"maxLength", kMostNameBytes}, {"description", description}};
}

Json Numeric() { return {{"type", Json::array({"number", "string"})}}; }

Json Array(Json items, size_t least, size_t most) {
  return {{"type", "array"}, {"items", std::move(items)}, {"minItems", least}, {"maxItems", most}};
}

Json Record(Json properties, const std::vector<std::string_view>& required) {
  return {{"type", "object"},
          {"properties", std::move(properties)},
          {"required", required},
          {"additionalProperties", false}};
}

Json Choice(const std::vector<std::string_view>& words,
            const std::vector<std::string_view>& more = {}) {
  Json all = words;
  for (const std::string_view word : more) all.push_back(word);
  return {{"enum", std::move(all)}};
}

std::vector<std::string_view> Directions() {
  return Joined(Joined({"x", "y", "z"}, WorldAxisWords()), {"x+", "x-", "y+", "y-", "z+", "z-"});
}

// Returns the forms that selectors of faces and of edges share, and then `more`.
Json Selector(std::string_view name, const std::vector<std::string_view>& words,
              const std::vector<Json>& more) {
  const Json terms = Array(Reference(name), 1, kMostSelectorTerms);
  const Json side_of_step = {
      {"type", "string"},
      {"pattern", "\\.([+-]?[xyz]|[xyz][+-]|right|left|back|front|top|bottom)$"}};
  const Json id = {{"type", "string"}};
  return AnyOf(
      Joined({Choice(words, Directions()), side_of_step, terms, Reference("xyz"),
              Record({{"near", Array(Numeric(), 3, 3)}}, {"near"}),
              Record({{"made_by", AnyOf({id, Array(id, 1, kMostSelectorTerms)})}}, {"made_by"}),
              Record({{"face", id}}, {"face"}), Record({{"all", terms}}, {"all"}),
              Record({{"not", Reference(name)}}, {"not"})},
             more));
}

Json Faces() {
  return Described(
      Selector("faces", FaceWords(), {}),
      R"(A direction selects the outermost flat faces that look that way, and "boss.top" does so )"
      R"(among the faces that the step boss made. {"made_by": ids} selects all that those steps )"
      R"(made, {"near": [x, y, z]} the one nearest that world point, and {"face": id} the one with )"
      R"(that id in a report. A list selects the faces )"
      R"(that fit any of its items, {"all": [...]} those that fit each, and {"not": ...} the rest.)");
}

Json Edges() {
  return Described(
      Selector("edges", EdgeWords(),
               {Record({{"edge", {{"type", "string"}}}}, {"edge"}),
                Record({{"of", Reference("faces")}}, {"of"}),
                Record({{"between", Array(Reference("faces"), 2, 2)}}, {"between"})}),
      R"({"of": faces} selects the edges of those faces, with the rims of their holes, and so does )"
      R"(a direction, "boss.top" or {"made_by": ids} alone. {"between": [faces, faces]} selects )"
      R"(those where the two meet, {"near": [x, y, z]} the one nearest that world point, and )"
      R"({"edge": id} the one with that id in a report. A list )"
      R"(selects the edges that fit any of its items, {"all": [...]} those that fit each, and )"
      R"({"not": ...} the rest.)");
}

Json NumberIn(const Range& range) {
  Json schema = {{"type", Json::array({range.whole ? "integer" : "number", "string"})}};
  if (std::isfinite(range.min)) schema["minimum"] = Figure(range.min);
  if (std::isfinite(range.max)) schema["maximum"] = Figure(range.max);
  return schema;
}

Json TypeOf(const Param& param, Forms forms) {
  Json id = {{"type", "string"}};
  Json sketch = forms == Forms::kAll ? Reference("sketch") : id;
  Json profile = forms == Forms::kAll ? Reference("profile") : id;
  switch (param.type) {
    case Param::kNumber:
      return NumberIn(param.range);
    case Param::kFlag:
      return {{"enum", Json::array({true, false, "true", "false", 1, 0})}};
    case Param::kWord:
      return Choice(param.words);
    case Param::kDirection:
      return Reference("direction");
    case Param::kFaces:
      if (forms == Forms::kWordsAndIds)
        return AnyOf({Choice(Directions(), param.words), Reference("xyz")});
      return param.words.empty() ? Reference("faces")
                                 : AnyOf({Choice(param.words), Reference("faces")});
    case Param::kPoint:
      return Reference("xyz");
    case Param::kOffsets:
      return Array(Reference("xyz"), 1, kMostCopies - 1);
    case Param::kPlane:
      return AnyOf({Choice(param.words), Reference("plane")});
    case Param::kTurns:
      return AnyOf({Reference("rotation"), Array(Reference("rotation"), 0, kMostRotations)});
    case Param::kSketch:
      return sketch;
    case Param::kSketches:
      return AnyOf({Array(profile, 2, kMostLoftSections), id});
    case Param::kProfile:
      return profile;
    case Param::kCombined:
      return Array(sketch, 0, kMostCombined);
    case Param::kUv:
      return Reference("uv");
    case Param::kUvs:
      return Array(Reference("uv"), 1, kMostPathPoints);
    case Param::kCircle:
      return Reference("circle");
    case Param::kCircles:
      return Array(Reference("circle"), 1, kMostHullCircles);
    case Param::kSegments:
      return Array(Reference("segment"), 1, kMostPathPoints);
    case Param::kPoints:
      return Array(Reference("xyz"), 2, kMostSweepPoints);
    case Param::kHelix:
      return Reference("helix");
    case Param::kSizes:
      return Array({{"type", Json::array({"number", "string", "null"})}}, 3, 3);
    case Param::kCorners:
      return Array(Array(Numeric(), 2, 3), 3, kMostPolygonPoints);
    case Param::kEdges:
      return Reference("edges");
    case Param::kText:
    case Param::kBody:
      return id;
    case Param::kStepIds:
    case Param::kNames:
      return AnyOf({id, Array(id, 1, kMostSteps)});
  }
  throw std::logic_error("not a type of param");
}

Json ParamsOf(const Kind& kind, Forms forms) {
  Json properties;
  std::vector<std::string_view> required;
  for (const Param& param : kind.params) {
    if (param.needs_steps && forms != Forms::kAll) continue;
    Json& schema = properties[std::string(param.name)] =
        Described(TypeOf(param, forms), param.description);
    if (const auto* flag = param.fallback.If<bool>()) schema["default"] = *flag;
    if (const auto* number = param.fallback.If<double>()) schema["default"] = Figure(*number);
    if (const auto* word = param.fallback.If<std::string>()) schema["default"] = *word;
    if (param.is_required) required.push_back(param.name);
  }
  std::vector<std::string_view> one_of = kind.one_of;
  std::erase_if(one_of, [&](std::string_view name) { return !properties.contains(name); });
  if (one_of.size() == 1) required.push_back(std::exchange(one_of, {}).front());
  Json params = Record(std::move(properties), required);
  for (const std::string_view name : one_of) {
    params["oneOf"].push_back({{"required", Json::array({name})}});
  }
  return params;
}

template <typename Row>
Json Entries(const std::vector<Row>& kinds, const Json& shared, size_t most, Forms forms) {
  Json choices = Json::array();
  for (const Kind& kind : kinds) {
    Json properties = shared;
    properties["kind"] = {{"const", kind.name}};
    properties["params"] = ParamsOf(kind, forms);
    choices.push_back({{"description", kind.description}});
    choices.back().update(Record(std::move(properties), {"kind", "params"}));
  }
  return Array({{"anyOf", std::move(choices)}}, 0, most);
}

Json Parameters() {
  return Array(
      Record(
          {{"name", Text("Expressions and overrides call it by this name.")},
           {"value",
            Described(Numeric(), "The value is in its unit. It may use the parameters before it.")},
           {"unit",
            Described(Choice(NamesIn(kUnits), {"none", ""}), "This is the unit of the value.")},
           {"description",
            Described({{"type", "string"}}, "This says what the parameter is for.")}},
          {"name", "value"}),
      0, kMostParameters);
}

Json Definitions() {
  const auto object = [](const Kind& kind) {
    return Described(ParamsOf(kind, Forms::kAll), kind.description);
  };
  return {{"xyz", Described(Array(Numeric(), 3, 3), "This is [x, y, z], in the world's axes.")},
          {"direction",
           Described(
               AnyOf({Choice(Directions()), Reference("xyz")}),
               "This is a word for a world axis, or [x, y, z], which need not be a unit vector.")},
          {"plane", object(PlaneObject())},
          {"rotation", object(TurnObject())},
          {"sketch",
           Described(AnyOf({{{"type", "string"}}, {{"$ref", "#listed-sketch"}}}),
                     "This is the id of a sketch, or a sketch itself, written as in sketches.")},
          {"profile", AnyOf({Reference("sketch"), object(FacesObject())})},
          {"uv", Described(Array(Numeric(), 2, 2), "This is [u, v], in mm.")},
          {"circle", Described(Array(Numeric(), 3, 3), "This is [u, v, radius], in mm.")},
          {"segment", object(SegmentObject())},
          {"helix", object(HelixObject())},
          {"faces", Faces()},
          {"edges", Edges()}};
}

}  // namespace

std::string IntentSchema() {
  const Json with_id = {{"id", Text("Other entries refer to it by this name.")}};
  Json with_target = with_id;
  with_target["target"] =
      Described({{"type", Json::array({"string", "null"})}},
                "This is the id of the feature that it changes, or of the hole or pattern that a "
                "pattern copies. Left out, it changes the whole part.");
  Json with_body = with_id;
  with_body["body"] = Text(
      "The step works on the body of this name. Left out, it is main. Adding a solid to a new name "
      "starts a body.");
  Json schema = {{"$schema", "https://json-schema.org/draft/2020-12/schema"},
                 {"title", "Intent"},
                 {"description", kDescription}};
  schema.update(Record(
      {{"name", Text("The part's files are named after this.")},
       {"description", Described({{"type", "string"}}, "This says what the part is.")},
       {"schema_version", Described({{"enum", {1, 2, kSchemaVersion}}},
                                    "It may be left out, since all versions are read alike.")},
       {"parameters",
        Described(Parameters(), "These are named numbers, which any other number may use.")},
       {"sketches", Described(Entries(SketchKinds(), with_id, kMostSketches, Forms::kAll),
                              "These are flat figures for extrudes, revolves, lofts and sweeps.")},
       {"steps", Described(Entries(StepKinds(), with_body, kMostSteps, Forms::kAll),
                           "These run in order. A solid is built, placed and at once combined with "
                           "its body. Any other step changes its body as it then is. The bodies "
                           "that are left at the end are the part.")},
       {"features", Described(Entries(FeatureKinds(), with_id, kMostSteps, Forms::kWordsAndIds),
                              "Each is built and placed, and changed by the modifiers that target "
                              "it. Then they are combined in order.")},
       {"modifiers",
        Described(Entries(ModifierKinds(), with_target, kMostSteps, Forms::kWordsAndIds),
                  "Those with a target run in order on that feature. The others run in order on "
                  "the whole part, after the features are combined.")},
       {"expect", Described(ParamsOf(ExpectObject(), Forms::kAll), ExpectObject().description)},
       {"material",
        Described(Choice(PartMaterials()), "This gives its mass. Left out, it is PLA.")},
       {"density_g_cm3",
        {{"type", "number"},
         {"minimum", kDensities.min},
         {"maximum", Figure(kDensities.max)},
         {"description", "This gives its mass, in place of material."}}},
       {"extras",
        Described({{"type", Json::array({"string", "null"})}},
                  "This is raw build123d code. The service builds no part that has any.")}},
      {}));
  // Some models' APIs refuse a tool whose schema has anyOf at its top.
  schema["if"] = {{"required", {"steps"}}};
  schema["else"] = {{"required", {"features"}}};
  // An anchor is still found when a caller nests this schema in another.
  schema["properties"]["sketches"]["items"]["$anchor"] = "listed-sketch";
  schema["$defs"] = Definitions();
  return schema.dump();
}

}  // namespace mechc::part

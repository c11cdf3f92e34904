#include "core/intent/schema.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/intent/kinds/modifiers.h"
#include "core/intent/kinds/solids.h"
#include "core/intent/queries.h"

namespace mechc::part {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* kDescription =
    "A solid part. Lengths are in mm and angles in degrees. Any number may be a string: a quantity "
    "such as \"3/8 in\", a parameter's name, or arithmetic on those with + - * / and brackets. "
    "Each "
    "feature is built and moved. Modifiers with a target then run in order on that feature. Then "
    "the features are combined in order. Then modifiers with no target run on the whole.";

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
  std::vector<std::string_view> words = HeadingWords();
  words.insert(words.begin(), {"x", "y", "z"});
  return words;
}

Json Edges() {
  const Json terms = Array({{"$ref", "#/$defs/edges"}}, 1, kMostSelectorTerms);
  return {{"description",
           "A direction gives the edges of the outermost flat faces that look that way, with the "
           "rims of their holes. A list gives edges that fit any of it, and {\"all\": [...]} those "
           "that fit each. near gives the one edge nearest a world point."},
          {"anyOf", Json::array({Choice(SelectorWords(), Directions()), terms,
                                 Record({{"near", Array(Numeric(), 3, 3)}}, {"near"}),
                                 Record({{"all", terms}}, {"all"})})}};
}

Json NumberIn(const Range& range) {
  Json schema = {{"type", Json::array({range.whole ? "integer" : "number", "string"})}};
  if (std::isfinite(range.min)) schema["minimum"] = Figure(range.min);
  if (std::isfinite(range.max)) schema["maximum"] = Figure(range.max);
  return schema;
}

Json TypeOf(const Param& param) {
  Json id = {{"type", "string"}};
  switch (param.type) {
    case Param::kNumber:
      return NumberIn(param.range);
    case Param::kFlag:
      return {{"enum", Json::array({true, false, "true", "false", 1, 0})}};
    case Param::kWord:
      return Choice(param.words);
    case Param::kDirection:
      return Choice(Directions(), param.words);
    case Param::kSketch:
      return id;
    case Param::kSketches:
      return {{"anyOf", Json::array({Array(id, 2, kMostLoftSections), id})}};
    case Param::kPoints:
      return Array(Array(Numeric(), 2, 3), 3, kMostPolygonPoints);
    case Param::kEdges:
      return {{"$ref", "#/$defs/edges"}};
  }
  throw std::logic_error("not a type of param");
}

Json ParamsOf(const Kind& kind) {
  Json properties;
  std::vector<std::string_view> required;
  for (const Param& param : kind.params) {
    Json& schema = properties[std::string(param.name)] = TypeOf(param);
    schema["description"] = param.description;
    if (const auto* flag = param.fallback.If<bool>()) schema["default"] = *flag;
    if (const auto* number = param.fallback.If<double>()) schema["default"] = Figure(*number);
    if (const auto* word = param.fallback.If<std::string>()) schema["default"] = *word;
    if (param.is_required) required.push_back(param.name);
  }
  Json params = Record(std::move(properties), required);
  for (const std::string_view name : kind.one_of) {
    params["oneOf"].push_back({{"required", Json::array({name})}});
  }
  return params;
}

template <typename Row>
Json Entries(const std::vector<Row>& kinds, const Json& shared, size_t least, size_t most) {
  Json choices = Json::array();
  for (const Kind& kind : kinds) {
    Json properties = shared;
    properties["kind"] = {{"const", kind.name}};
    properties["params"] = ParamsOf(kind);
    choices.push_back({{"description", kind.description}});
    choices.back().update(Record(std::move(properties), {"kind", "params"}));
  }
  return Array({{"anyOf", std::move(choices)}}, least, most);
}

Json Parameters() {
  Json value = Numeric();
  value["description"] = "In its unit. It may use the parameters before it";
  return Array(Record({{"name", Text("What expressions call it")},
                       {"value", std::move(value)},
                       {"unit", Choice(NamesIn(kUnits), {"none", ""})},
                       {"description", {{"type", "string"}}}},
                      {"name", "value"}),
               0, kMostParameters);
}

}  // namespace

std::string IntentSchema() {
  const Json with_id = {{"id", Text("What other entries call it")}};
  Json with_target = with_id;
  with_target["target"] = {{"type", Json::array({"string", "null"})},
                           {"description", "An id. Left out, the whole part"}};
  Json schema = {{"$schema", "https://json-schema.org/draft/2020-12/schema"},
                 {"title", "Intent"},
                 {"description", kDescription}};
  schema.update(
      Record({{"name", Text("Names the files")},
              {"description", {{"type", "string"}}},
              {"schema_version", {{"enum", {1, 2}}}},
              {"parameters", Parameters()},
              {"sketches", Entries(SketchKinds(), with_id, 0, kMostSketches)},
              {"features", Entries(FeatureKinds(), with_id, 0, kMostSteps)},
              {"modifiers", Entries(ModifierKinds(), with_target, 0, kMostSteps)},
              {"extras",
               {{"type", Json::array({"string", "null"})},
                {"description", "Raw build123d code. The service builds no part that has any"}}}},
             {"features"}));
  schema["$defs"]["edges"] = Edges();
  return schema.dump();
}

}  // namespace mechc::part

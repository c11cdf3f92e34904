#include "client/cli/json_fields.h"

#include <map>
#include <vector>

#include <absl/strings/numbers.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "client/common/failure.h"
#include "core/rejection/names.h"
#include "core/rejection/number_mistakes.h"

namespace mechc::cli {
namespace {

using Json = nlohmann::json;
using Field = google::protobuf::FieldDescriptor;

Json Object(const Json& object, const google::protobuf::Descriptor& type, const std::string& path);

std::string Shown(const Json& value) {
  if (value.is_structured()) return value.is_array() ? "a list" : "an object";
  constexpr size_t kMostBytes = 64;
  const std::string text = value.dump(-1, ' ', /*ensure_ascii=*/true);
  return text.size() <= kMostBytes ? text : text.substr(0, kMostBytes) + "...";
}

void Require(bool holds, const Json& value, const std::string& path, std::string_view kind) {
  if (!holds) throw WrongUsage(fmt::format("{} is {} but must be {}", path, Shown(value), kind));
}

// Protobuf's JSON allows a number in quotes, which is the only way to write NaN.
bool IsNumber(const Json& value) {
  double number = 0;
  return value.is_number() ||
         (value.is_string() && absl::SimpleAtod(value.get<std::string>(), &number));
}

void RequireNumber(const Json& value, const std::string& path, const std::string& kind) {
  if (IsNumber(value)) return;
  Require(false, value, path,
          value.is_string() ? kind + MistakeInNumber(value.get<std::string>()) : kind);
}

Json Choice(const Json& value, const google::protobuf::EnumDescriptor& type,
            const std::string& path) {
  std::vector<std::string> names;
  for (int i = 1; i < type.value_count(); ++i) {  // The first is UNSPECIFIED.
    names.push_back(type.value(i)->name());
    if (value.is_string() && SameName(value.get<std::string>(), names.back())) return names.back();
  }
  Require(value.is_number_integer(), value, path, fmt::format("one of {}", fmt::join(names, ", ")));
  return value;
}

Json Single(const Json& value, const Field& field, const std::string& path) {
  switch (field.cpp_type()) {
    case Field::CPPTYPE_MESSAGE:
      if (field.message_type()->full_name() == "google.protobuf.Value") return value;
      if (field.message_type()->full_name() == "google.protobuf.Struct") {
        Require(value.is_object(), value, path, "an object");
        return value;
      }
      return Object(value, *field.message_type(), path);
    case Field::CPPTYPE_ENUM:
      return Choice(value, *field.enum_type(), path);
    case Field::CPPTYPE_STRING:
      Require(value.is_string(), value, path, "text in quotes");
      return value;
    case Field::CPPTYPE_BOOL:
      Require(value.is_boolean(), value, path, "true or false");
      return value;
    case Field::CPPTYPE_INT32:
      RequireNumber(value, path, "a whole number");
      return value;
    default:
      RequireNumber(value, path, "a number, with no unit");
      return value;
  }
}

Json Map(const Json& object, const Field& of_values, const std::string& path) {
  Require(object.is_object(), object, path, "an object");
  Json map = Json::object();
  for (const auto& [key, value] : object.items()) {
    if (value.is_null()) continue;
    map[key] = Single(value, of_values, fmt::format("{}[{}]", path, Shown(key)));
  }
  return map;
}

Json List(const Json& items, const Field& field, const std::string& path) {
  Require(items.is_array(), items, path, "a list");
  Json list = Json::array();
  for (const Json& item : items) {
    list.push_back(Single(item, field, fmt::format("{}[{}]", path, list.size())));
  }
  return list;
}

Json Value(const Json& value, const Field& field, const std::string& path) {
  if (field.is_map()) return Map(value, *field.message_type()->map_value(), path);
  return field.is_repeated() ? List(value, field, path) : Single(value, field, path);
}

// JavaScript writes NaN as null. Taken as left out, that would move a shape's point to 0.
bool IsCoordinate(const std::string& key) { return SameName(key, "x_mm") || SameName(key, "y_mm"); }

const Field& FindField(const std::string& key, const google::protobuf::Descriptor& type,
                       const std::string& owner) {
  std::vector<std::string> names;
  for (int i = 0; i < type.field_count(); ++i) {
    names.push_back(type.field(i)->name());
    if (SameName(key, names.back())) return *type.field(i);
  }
  throw WrongUsage(fmt::format("{} has no field {}; its fields are {}", owner, Shown(key),
                               fmt::join(names, ", ")));
}

Json Object(const Json& object, const google::protobuf::Descriptor& type, const std::string& path) {
  const std::string owner = path.empty() ? "the " + type.name() : path;
  Require(object.is_object(), object, path.empty() ? "the request" : path, "an object");
  Json fields = Json::object();
  std::map<std::string, std::string> spellings;
  for (const auto& [key, value] : object.items()) {
    if (value.is_null() && !IsCoordinate(key)) continue;
    const Field& field = FindField(key, type, owner);
    const std::string inner = path.empty() ? field.name() : path + "." + field.name();
    if (const auto [first, is_new] = spellings.emplace(field.name(), key); !is_new) {
      throw WrongUsage(
          fmt::format("{} is set twice, as {} and {}", inner, Shown(first->second), Shown(key)));
    }
    fields[field.name()] = Value(value, field, inner);
  }
  return fields;
}

}  // namespace

Json Conformed(const Json& object, const google::protobuf::Descriptor& type) {
  return Object(object, type, "");
}

}  // namespace mechc::cli

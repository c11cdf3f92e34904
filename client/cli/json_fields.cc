#include "client/cli/json_fields.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/numbers.h>
#include <fmt/format.h>
#include <google/protobuf/struct.pb.h>
#include <nlohmann/json.hpp>

#include "client/common/failure.h"
#include "core/rejection/names.h"
#include "core/rejection/number_mistakes.h"

namespace mechc::cli {
namespace {

namespace protobuf = google::protobuf;
using Json = nlohmann::json;
using Field = protobuf::FieldDescriptor;

void FillObject(const Json& object, protobuf::Message& message, const std::string& path);

std::string Shown(const Json& value) {
  if (value.is_structured()) return value.is_array() ? "a list" : "an object";
  constexpr size_t kMostBytes = 64;
  const std::string text = value.dump(-1, ' ', /*ensure_ascii=*/true);
  return text.size() <= kMostBytes ? text : text.substr(0, kMostBytes) + "...";
}

void Require(bool holds, const Json& value, const std::string& path, std::string_view kind) {
  if (!holds) throw WrongUsage(fmt::format("{} is {} but must be {}", path, Shown(value), kind));
}

// Protobuf's JSON allows a number in quotes, with no space around it. That is the only way to write
// NaN and the infinities, which must be spelt exactly.
double ToNumber(const Json& value, const std::string& path, const std::string& kind) {
  if (value.is_number()) return value.get<double>();
  Require(value.is_string(), value, path, kind);
  const auto& text = value.get_ref<const std::string&>();
  double number = 0;
  Require(absl::SimpleAtod(text, &number) && !text.starts_with(' ') && !text.ends_with(' ') &&
              (std::isfinite(number) || text == "NaN" || text == "Infinity" || text == "-Infinity"),
          value, path, kind + MistakeInNumber(text));
  return number;
}

int32_t ToInteger(const Json& value, const std::string& path, const std::string& kind) {
  const double number = ToNumber(value, path, kind);
  const std::string text = value.is_string() ? value.get<std::string>() : fmt::to_string(number);
  int32_t integer = 0;
  Require(absl::SimpleAtoi(text, &integer) && std::ranges::none_of(text, absl::ascii_isspace),
          value, path, kind);
  return integer;
}

int ToEnum(const Json& value, const protobuf::EnumDescriptor& type, const std::string& path) {
  std::vector<std::string> names;
  for (int i = 1; i < type.value_count(); ++i) {  // The first value is UNSPECIFIED.
    names.push_back(type.value(i)->name());
    if (value.is_string() && SameName(value.get<std::string>(), names.back())) {
      return type.value(i)->number();
    }
  }
  const std::string kind = fmt::format("one of {}", fmt::join(names, ", "));
  Require(value.is_number_integer(), value, path, kind);
  return ToInteger(value, path, kind);
}

std::string ToBytes(const Json& value, const std::string& path) {
  const auto& text = value.get_ref<const std::string&>();
  std::string bytes;
  if (absl::Base64Unescape(text, &bytes) || absl::WebSafeBase64Unescape(text, &bytes)) return bytes;
  throw WrongUsage(path + " must be a file's bytes in base64");
}

// A Value can hold any JSON, so nothing is checked here.
void FillValue(const Json& json, protobuf::Value& value) {
  if (json.is_null()) return value.set_null_value(protobuf::NULL_VALUE);
  if (json.is_boolean()) return value.set_bool_value(json.get<bool>());
  if (json.is_number()) return value.set_number_value(json.get<double>());
  if (json.is_string()) return value.set_string_value(json.get<std::string>());
  if (json.is_object()) return FillObject(json, *value.mutable_struct_value(), "");
  protobuf::ListValue& list = *value.mutable_list_value();
  for (const Json& item : json) FillValue(item, *list.add_values());
}

// Sets the field, or adds an item to it if it is repeated.
void Store(const Json& value, const Field& field, protobuf::Message& message,
           const std::string& path) {
  using Access = protobuf::Reflection;
  const auto store = [&](auto set, auto add, const auto& item) {
    return (message.GetReflection()->*(field.is_repeated() ? add : set))(&message, &field, item);
  };
  switch (field.cpp_type()) {
    case Field::CPPTYPE_MESSAGE:
      return FillObject(value, *store(&Access::MutableMessage, &Access::AddMessage, nullptr), path);
    case Field::CPPTYPE_ENUM:
      return store(&Access::SetEnumValue, &Access::AddEnumValue,
                   ToEnum(value, *field.enum_type(), path));
    case Field::CPPTYPE_STRING:
      Require(value.is_string(), value, path, "text in quotes");
      return store(
          &Access::SetString, &Access::AddString,
          field.type() == Field::TYPE_BYTES ? ToBytes(value, path) : value.get<std::string>());
    case Field::CPPTYPE_BOOL:
      Require(value.is_boolean(), value, path, "true or false");
      return store(&Access::SetBool, &Access::AddBool, value.get<bool>());
    case Field::CPPTYPE_INT32:
      return store(&Access::SetInt32, &Access::AddInt32, ToInteger(value, path, "a whole number"));
    case Field::CPPTYPE_DOUBLE:
      return store(&Access::SetDouble, &Access::AddDouble,
                   ToNumber(value, path, "a number, with no unit"));
    default:
      throw std::logic_error(field.full_name() + " has a type that cannot be read from JSON");
  }
}

void FillField(const Json& value, const Field& field, protobuf::Message& message,
               const std::string& path) {
  if (field.is_map()) {
    Require(value.is_object(), value, path, "an object");
    for (const auto& [key, item] : value.items()) {
      if (item.is_null()) continue;
      protobuf::Message& entry = *message.GetReflection()->AddMessage(&message, &field);
      Store(key, *field.message_type()->map_key(), entry, path);
      Store(item, *field.message_type()->map_value(), entry,
            fmt::format("{}[{}]", path, Shown(key)));
    }
  } else if (field.is_repeated()) {
    Require(value.is_array(), value, path, "a list");
    for (size_t i = 0; i < value.size(); ++i) {
      Store(value[i], field, message, fmt::format("{}[{}]", path, i));
    }
  } else {
    Store(value, field, message, path);
  }
}

// A null coordinate is an error. JavaScript writes NaN as null, and to treat that as left out would
// move a shape's point to 0.
bool IsCoordinate(const std::string& key) {
  return std::ranges::any_of(std::array{"x_mm", "y_mm", "z_mm", "x", "y", "z"},
                             [&](const char* name) { return SameName(key, name); });
}

const Field& FindField(const std::string& key, const protobuf::Descriptor& type,
                       const std::string& owner) {
  std::vector<std::string> names;
  for (int i = 0; i < type.field_count(); ++i) {
    names.push_back(type.field(i)->name());
    if (SameName(key, names.back())) return *type.field(i);
  }
  throw WrongUsage(fmt::format("{} has no field {}; its fields are {}", owner, Shown(key),
                               fmt::join(names, ", ")));
}

void FillObject(const Json& object, protobuf::Message& message, const std::string& path) {
  if (auto* value = dynamic_cast<protobuf::Value*>(&message)) return FillValue(object, *value);
  Require(object.is_object(), object, path.empty() ? "the request" : path,
          message.GetDescriptor()->name() == "Vector" ? "an object with x, y and z" : "an object");
  if (auto* any_object = dynamic_cast<protobuf::Struct*>(&message)) {
    for (const auto& [key, item] : object.items())
      FillValue(item, (*any_object->mutable_fields())[key]);
    return;
  }
  const protobuf::Descriptor& type = *message.GetDescriptor();
  const std::string owner = path.empty() ? "the " + type.name() : path;
  std::map<std::string, std::string> spellings;
  for (const auto& [key, value] : object.items()) {
    if (value.is_null() && !IsCoordinate(key)) continue;
    const Field& field = FindField(key, type, owner);
    const std::string inner = path.empty() ? field.name() : path + "." + field.name();
    if (const auto [first, is_new] = spellings.emplace(field.name(), key); !is_new) {
      throw WrongUsage(
          fmt::format("{} is set twice, as {} and {}", inner, Shown(first->second), Shown(key)));
    }
    FillField(value, field, message, inner);
  }
}

}  // namespace

void FillMessage(const Json& object, protobuf::Message& message) {
  FillObject(object, message, "");
}

}  // namespace mechc::cli

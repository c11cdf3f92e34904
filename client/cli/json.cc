#include "client/cli/json.h"

#include <fstream>
#include <iostream>
#include <vector>

#include <fmt/format.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/type_resolver_util.h>
#include <nlohmann/json.hpp>

#include "client/cli/bounded_read.h"
#include "client/cli/json_fields.h"
#include "client/cli/json_mistakes.h"
#include "client/common/failure.h"
#include "core/rejection/names.h"

namespace mechc::cli {
namespace {

namespace protobuf = google::protobuf;
using Json = nlohmann::json;

// The largest custom shape fits in this many bytes, however it is indented.
constexpr size_t kMostBytes = 16 << 20;
constexpr int kMostDepth = 32;

std::string ReadText(const std::string& path, const std::string& source) {
  std::ifstream file;
  if (path != "-") file.open(path, std::ios::binary);
  std::string text = ReadBounded(path == "-" ? std::cin : file, kMostBytes, source);
  if (text.size() > kMostBytes) {
    throw WrongUsage(fmt::format("{} is larger than the limit of {} bytes", source, kMostBytes));
  }
  return text;
}

// Builds the document from the parser's events, in order to refuse duplicate keys and deep nesting.
Json ParseDocument(const std::string& text, const std::string& source) {
  Json document;
  std::vector<Json*> open;  // The objects and lists that have begun and not yet ended.
  Json* next = &document;   // Where the next value goes, unless it is an item of a list.
  std::ignore = Json::parse(text, [&](int depth, Json::parse_event_t event, Json& parsed) {
    using enum Json::parse_event_t;
    if (depth > kMostDepth) {
      throw WrongUsage(fmt::format("{} is nested more than {} deep", source, kMostDepth));
    }
    if (event == object_end || event == array_end) {
      open.pop_back();
    } else if (event == key) {
      const auto [entry, is_new] = open.back()->emplace(parsed.get<std::string>(), nullptr);
      if (!is_new) throw WrongUsage(fmt::format("{} sets {} twice", source, parsed.dump()));
      next = &entry.value();
    } else {
      if (!open.empty() && open.back()->is_array()) next = &open.back()->emplace_back();
      *next = event == value ? parsed : event == object_start ? Json::object() : Json::array();
      if (event != value) open.push_back(next);
    }
    // The library keeps no finished value, or it would scan a whole list after each object in it.
    return event == object_start || event == array_start || event == key;
  });
  return document;
}

// Protobuf's JSON parser is not used, as it gives no line numbers and refuses a byte-order mark.
Json ParseStrictly(const std::string& text, const std::string& source) {
  // JSON starts with an ASCII character, so a wider encoding has a byte-order mark or a zero here.
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff") || text.find('\0') < 2) {
    throw WrongUsage(source + " is not JSON in UTF-8: it looks like UTF-16; save it as UTF-8");
  }
  try {
    Json document = ParseDocument(text, source);
    for (const std::string& doubt : DoubtfulCommas(text)) {
      fmt::print(stderr, "Warning: in {}, {}\n", source, doubt);
    }
    return document;
  } catch (const Json::exception& error) {
    if (const auto* syntax = dynamic_cast<const Json::parse_error*>(&error)) {
      if (const auto mistake = MistakeInJson(text, syntax->byte - 1)) {
        throw WrongUsage(fmt::format("{} is not JSON: {}", source, *mistake));
      }
    }
    // The library's message loses its error tag, and its echo of bytes that may not be text.
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find("] ") + 2);
    throw WrongUsage(fmt::format(
        "{} is not JSON in UTF-8: {}{}", source, cause.substr(0, cause.find("; last read")),
        cause.find("ill-formed UTF-8") == std::string_view::npos ? "" : "; save it as UTF-8"));
  }
}

}  // namespace

JsonFile::JsonFile(const std::string& path)
    : source_(path == "-" ? "standard input" : path),
      json_(std::make_shared<Json>(ParseStrictly(ReadText(path, source_), source_))) {}

JsonFile::JsonFile(std::string source, const std::string& text)
    : source_(std::move(source)), json_(std::make_shared<Json>(ParseStrictly(text, source_))) {}

bool JsonFile::Sets(const std::string& field) const {
  const auto is_field = [&](const auto& item) { return SameName(item.key(), field); };
  return std::any_of(json_->items().begin(), json_->items().end(), is_field);
}

bool JsonFile::SetsAFieldOf(const protobuf::Message& message) const {
  const protobuf::Descriptor& type = *message.GetDescriptor();
  for (int i = 0; i < type.field_count(); ++i) {
    if (Sets(type.field(i)->name())) return true;
  }
  return false;
}

std::string JsonFile::Text() const { return json_->dump(); }

void JsonFile::Fill(protobuf::Message& message) const try {
  FillMessage(*json_, message);
} catch (const Failure& failure) {
  throw WrongUsage(fmt::format("{}: {}", source_, failure.what()));
}

void PrintJson(const protobuf::Message& message) {
  // The JSON is made from deterministic bytes, which is the only way to have protobuf sort maps.
  std::string bytes;
  {
    protobuf::io::StringOutputStream stream(&bytes);
    protobuf::io::CodedOutputStream coded(&stream);
    coded.SetSerializationDeterministic(true);
    message.SerializeToCodedStream(&coded);
  }
  const std::unique_ptr<protobuf::util::TypeResolver> types(
      protobuf::util::NewTypeResolverForDescriptorPool("type.googleapis.com",
                                                       protobuf::DescriptorPool::generated_pool()));
  protobuf::util::JsonPrintOptions options;
  options.add_whitespace = true;
  options.always_print_primitive_fields = true;
  options.preserve_proto_field_names = true;
  std::string json;
  const auto status = protobuf::util::BinaryToJsonString(
      types.get(), "type.googleapis.com/" + message.GetTypeName(), bytes, &json, options);
  if (!status.ok()) throw Failure(ExitCode::kFailed, status.ToString());
  fmt::print("{}", json);
}

}  // namespace mechc::cli

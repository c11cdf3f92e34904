#include "client/cli/imports.h"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include <absl/strings/match.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "client/cli/bounded_read.h"
#include "client/cli/commands.h"
#include "client/cli/drawing_file.h"
#include "client/common/failure.h"
#include "core/intent/bounds.h"
#include "core/rejection/names.h"
#include "proto/file_formats.h"

namespace mechc::cli {
namespace {

struct NamedFile {
  std::string name;
  std::string place;  // This is the step or the sketch that names it, such as "steps[2]".
  bool is_drawing;
};

const google::protobuf::Value* FieldNamed(const google::protobuf::Struct& object,
                                          const char* name) {
  for (const auto& [key, value] : object.fields()) {
    if (SameName(key, name)) return &value;
  }
  return nullptr;
}

void AddFilesOf(const std::string& kind, const google::protobuf::Struct& params,
                const std::string& place, std::vector<NamedFile>& files);

// A sketch may be written anywhere within the params of a step, or of another sketch.
void AddFilesWithin(const google::protobuf::Value& value, const std::string& place,
                    std::vector<NamedFile>& files) {
  for (const auto& item : value.list_value().values()) AddFilesWithin(item, place, files);
  if (!value.has_struct_value()) return;
  const auto* kind = FieldNamed(value.struct_value(), "kind");
  const auto* params = FieldNamed(value.struct_value(), "params");
  if (kind != nullptr && params != nullptr) {
    AddFilesOf(kind->string_value(), params->struct_value(), place, files);
  }
}

// A `file` that is not text is left for the server to reject.
void AddFilesOf(const std::string& kind, const google::protobuf::Struct& params,
                const std::string& place, std::vector<NamedFile>& files) {
  const auto* file = FieldNamed(params, "file");
  const bool is_drawing = SameName(kind, "drawing");
  if ((is_drawing || SameName(kind, "import")) && file != nullptr &&
      !file->string_value().empty()) {
    files.push_back({file->string_value(), place, is_drawing});
  }
  for (const auto& [key, value] : params.fields()) AddFilesWithin(value, place, files);
}

std::vector<NamedFile> FilesNamedBy(const v1::Intent& intent) {
  std::vector<NamedFile> files;
  const auto add = [&](const char* list, const auto& entries) {
    for (int i = 0; i < entries.size(); ++i) {
      AddFilesOf(entries[i].kind(), entries[i].params(), fmt::format("{}[{}]", list, i), files);
    }
  };
  add("sketches", intent.sketches());
  add("features", intent.features());
  add("steps", intent.steps());
  return files;
}

// A model or a stranger may have written the Intent, and what it names is sent to the server.
void RequireWithinFolder(const NamedFile& file) {
  const std::filesystem::path path(file.name);
  const bool has_ending = file.is_drawing ? NamesDrawing(file.name) : NamesStepFile(file.name);
  if (path.is_relative() && std::ranges::count(path, "..") == 0 && has_ending) return;
  throw WrongUsage(
      fmt::format("{} imports {:?}, but may name only a {} file in the Intent's folder or below "
                  "it; copy or link the file there",
                  file.place, file.name, file.is_drawing ? ".dxf or .svg" : ".step or .stp"));
}

std::string ReadImport(const std::string& path, const std::string& source, size_t earlier_bytes) {
  if (absl::StrContains(path, '\0')) {
    throw WrongUsage(fmt::format("cannot read {}: its name has a zero byte", source));
  }
  constexpr size_t kLimit = part::kMostImportedBytes;
  std::ifstream file(path, std::ios::binary);
  std::string bytes = ReadBounded(file, kLimit - earlier_bytes, source);
  if (earlier_bytes + bytes.size() <= kLimit) return bytes;
  throw WrongUsage(
      fmt::format("cannot import {}: {} past the limit of {} MiB on a part's imports", source,
                  earlier_bytes > 0 ? "with the files before it, it is" : "it is", kLimit >> 20));
}

}  // namespace

std::string AsUtf8(const std::string& name) {
  using nlohmann::json;
  return json::parse(json(name).dump(-1, ' ', false, json::error_handler_t::replace));
}

void RequireNoOutputAt(const std::filesystem::path& input, const CommandLine& line) {
  for (const std::string& output : line.outputs) {
    if (std::error_code error; std::filesystem::equivalent(input, output, error)) {
      throw WrongUsage(
          fmt::format("-o {} would replace {}, which the {} is made from; choose another name",
                      output, input.string(), line.run == RunPart ? "part" : "section"));
    }
  }
}

bool NamesStepFile(const std::string& path) {
  return std::ranges::any_of(FindFormat(v1::FORMAT_STEP)->endings, [&](std::string_view ending) {
    return !ending.empty() && absl::EndsWithIgnoreCase(path, std::string(ending));
  });
}

v1::BuildPartRequest RequestToImport(const std::string& path) {
  const std::filesystem::path file(path);
  v1::BuildPartRequest request;
  request.mutable_intent()->set_name(AsUtf8(file.stem()));
  v1::Step& step = *request.mutable_intent()->add_steps();
  step.set_id("model");
  step.set_kind("import");
  (*step.mutable_params()->mutable_fields())["file"].set_string_value(AsUtf8(file.filename()));
  return request;
}

void AddImportedFiles(const CommandLine& line, v1::BuildPartRequest& request) {
  const std::filesystem::path typed(line.request_file);
  const bool is_alone = NamesStepFile(line.request_file);
  size_t bytes = 0;
  for (const NamedFile& file : FilesNamedBy(request.intent())) {
    const std::string& name = file.name;
    if (request.inputs().contains(name)) continue;
    if (!is_alone) RequireWithinFolder(file);
    const std::string path = is_alone ? typed : typed.parent_path() / name;
    const std::string source =
        is_alone ? path : fmt::format("{:?}, which {} names", path, file.place);
    RequireNoOutputAt(path, line);
    std::string& input = (*request.mutable_inputs())[name];
    input = ReadImport(path, source, bytes);
    bytes += input.size();
  }
}

}  // namespace mechc::cli

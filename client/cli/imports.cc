#include "client/cli/imports.h"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include <absl/strings/match.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "client/cli/bounded_read.h"
#include "client/common/failure.h"
#include "core/intent/bounds.h"
#include "core/rejection/names.h"
#include "proto/file_formats.h"

namespace mechc::cli {
namespace {

// A file's name may be any bytes, but a request's text must be UTF-8.
std::string AsUtf8(const std::string& name) {
  using nlohmann::json;
  return json::parse(json(name).dump(-1, ' ', false, json::error_handler_t::replace));
}

// Returns nothing for a step that imports no file, or whose `file` is for the server to reject.
std::string FileImportedBy(const v1::Step& step) {
  if (!SameName(step.kind(), "import")) return "";
  for (const auto& [key, value] : step.params().fields()) {
    if (SameName(key, "file") && value.has_string_value()) return value.string_value();
  }
  return "";
}

void RequireNoOutputAt(const std::filesystem::path& input, const CommandLine& line) {
  for (const std::string& output : line.outputs) {
    if (std::error_code error; std::filesystem::equivalent(input, output, error)) {
      throw WrongUsage(
          fmt::format("-o {} would replace {}, which the part is made from; choose another name",
                      output, input.string()));
    }
  }
}

// A model or a stranger may have written the Intent, and what it names is sent to the server.
void RequireStepFileWithin(const std::string& name, int step) {
  const std::filesystem::path path(name);
  if (path.is_relative() && std::ranges::count(path, "..") == 0 && NamesStepFile(name)) return;
  throw WrongUsage(
      fmt::format("steps[{}] imports {:?}, but may name only a .step or .stp file in the Intent's "
                  "folder or below it; copy or link the file there",
                  step, name));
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
  for (int i = 0; i < request.intent().steps_size(); ++i) {
    const std::string name = FileImportedBy(request.intent().steps(i));
    if (name.empty() || request.inputs().contains(name)) continue;
    if (!is_alone) RequireStepFileWithin(name, i);
    const std::string path = is_alone ? typed : typed.parent_path() / name;
    const std::string source =
        is_alone ? path : fmt::format("{:?}, which steps[{}] names", path, i);
    RequireNoOutputAt(path, line);
    std::string& input = (*request.mutable_inputs())[name];
    input = ReadImport(path, source, bytes);
    bytes += input.size();
  }
}

}  // namespace mechc::cli

#include "client/cli/output_files.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <filesystem>
#include <list>

#include <absl/strings/match.h>
#include <fmt/format.h>
#include <unistd.h>

#include "client/common/failure.h"

namespace mechc::cli {
namespace {

namespace fs = std::filesystem;

constexpr auto kExtensions = std::to_array<std::pair<const char*, v1::Format>>(
    {{".stl", v1::FORMAT_STL}, {".svg", v1::FORMAT_SVG}});

// A file written beside its destination, and removed unless it is committed.
class StagedFile {
 public:
  // A link is followed, so that it stays a link.
  StagedFile(const std::string& path, size_t number) : path_(path) {
    std::error_code error;
    destination_ = fs::weakly_canonical(path, error);
    if (error) Fail(error.value());
    if (fs::is_directory(destination_, error)) Fail(EISDIR);
    aside_ = destination_.parent_path() / fmt::format(".mechc-{}-{}.tmp", getpid(), number);
  }
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  ~StagedFile() { std::remove(aside_.c_str()); }

  void Write(const std::string& data) const {
    std::FILE* file = std::fopen(aside_.c_str(), "wbx");
    if (file == nullptr) Fail(errno);
    const bool is_written = std::fwrite(data.data(), 1, data.size(), file) == data.size();
    if (std::fclose(file) != 0 || !is_written) Fail(errno);
  }

  void Commit() const {
    if (std::rename(aside_.c_str(), destination_.c_str()) != 0) Fail(errno);
  }

 private:
  [[noreturn]] void Fail(int error) const {
    throw Failure(ExitCode::kFailed, fmt::format("cannot write {}: {}", path_,
                                                 std::generic_category().message(error)));
  }

  std::string path_;
  fs::path destination_;
  fs::path aside_;
};

}  // namespace

v1::Format FormatOf(const std::string& path) {
  std::vector<const char*> known;
  for (const auto& [extension, format] : kExtensions) {
    if (absl::EndsWithIgnoreCase(path, extension)) return format;
    known.push_back(extension);
  }
  throw WrongUsage(fmt::format("cannot tell a format from {:?}; end the name with {}", path,
                               fmt::join(known, " or ")));
}

void WriteFiles(const std::vector<std::string>& paths,
                const google::protobuf::RepeatedPtrField<v1::File>& files) {
  std::list<StagedFile> staged;
  for (const std::string& path : paths) {
    const auto file = std::ranges::find(files, FormatOf(path), &v1::File::format);
    if (file == files.end()) {
      throw Failure(ExitCode::kFailed, "the server sent no file for " + path);
    }
    staged.emplace_back(path, staged.size()).Write(file->data());
  }
  for (const StagedFile& file : staged) file.Commit();
}

}  // namespace mechc::cli

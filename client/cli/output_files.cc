#include "client/cli/output_files.h"

#include <algorithm>

#include <absl/strings/match.h>
#include <fmt/format.h>

#include "client/common/failure.h"
#include "proto/file_formats.h"

namespace mechc::cli {

v1::Format FormatOf(const std::string& path) {
  std::vector<std::string> known;
  for (const FileFormat& format : kFileFormats) {
    for (const std::string_view ending : format.endings) {
      if (ending.empty()) continue;
      if (absl::EndsWithIgnoreCase(path, known.emplace_back(ending))) return format.id;
    }
  }
  throw WrongUsage(fmt::format("cannot tell a format from {:?}; end the name with one of {}", path,
                               fmt::join(known, ", ")));
}

OutputFiles::OutputFiles(const std::vector<std::string>& paths, Subject subject) : typed_(paths) {
  std::vector<std::string> derived;
  for (const std::string& path : paths) {
    const v1::Format format = FormatOf(path);
    if (format == v1::FORMAT_PNG && subject != Subject::kSection) {
      pictures_.push_back(path);
      using Views = std::vector<std::string>;
      AddBeside(path,
                subject == Subject::kFrame ? Views{"deflection"} : Views{"front", "side", "top"},
                derived);
    }
    Add(path, {format, ""});
  }
  RequireFreeOrOurs(derived);
}

void OutputFiles::AddViews(const std::vector<std::string>& views) {
  std::vector<std::string> derived;
  for (const std::string& path : pictures_) AddBeside(path, views, derived);
  RequireFreeOrOurs(derived);
}

void OutputFiles::AddContourPlots() {
  std::vector<std::string> derived;
  for (const std::string& path : typed_) {
    const v1::Format format = FormatOf(path);
    if (format == v1::FORMAT_PNG || format == v1::FORMAT_SVG_DRAWING)
      AddBeside(path, {"stress"}, derived);
  }
  RequireFreeOrOurs(derived);
}

void OutputFiles::AddBeside(const std::string& path, const std::vector<std::string>& views,
                            std::vector<std::string>& derived) {
  const v1::Format format = FormatOf(path);
  const size_t dot = path.size() - FindFormat(format)->endings.front().size();
  for (const std::string& view : views) {
    const std::string beside = fmt::format("{}-{}{}", path.substr(0, dot), view, path.substr(dot));
    Add(beside, {format, view});
    if (std::ranges::count(derived, beside) == 0) derived.push_back(beside);
  }
}

void OutputFiles::Add(const std::string& path, const Content& content) {
  StagedFile file(path, content.view.empty() ? Naming::kTyped : Naming::kDerived);
  auto other_content = contents_.begin();
  for (auto other = staged_.begin(); other != staged_.end(); ++other, ++other_content) {
    if (!other->destination().IsSameAs(file.destination())) continue;
    if (*other_content == content) return;
    if (other_content->format != content.format) throw SameFile(*other, file);
    throw WrongUsage(fmt::format("two views would be written to {}; one -o writes all four", path));
  }
  staged_.push_back(std::move(file));
  contents_.push_back(content);
}

std::vector<Output> OutputFiles::Write(google::protobuf::RepeatedPtrField<v1::File>& files) {
  std::vector<Output> outputs;
  for (StagedFile& staged : staged_) {
    const Content& content = contents_[outputs.size()];
    const auto file = std::find_if(files.begin(), files.end(), [&](const v1::File& sent) {
      return content == Content{sent.format(), UsesTypedPath(sent) ? "" : sent.view()};
    });
    if (file == files.end()) {
      throw Failure(ExitCode::kFailed, "the server sent no file for " + staged.path());
    }
    staged.Append(file->data());
    outputs.push_back({staged.path(), &*file});
  }
  CommitTogether(staged_);
  return outputs;
}

}  // namespace mechc::cli

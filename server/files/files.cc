#include "server/files/files.h"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "core/picture/stress_plot.h"
#include "server/convert/view_messages.h"
#include "server/files/file_types.h"
#include "server/files/frame_files.h"
#include "server/files/names.h"
#include "server/files/reply_size.h"

namespace mechc::server {
namespace {

bool CanWrite(int id, Subject subject) {
  const FileFormat* format = FindFormat(id);
  if (format == nullptr) return false;
  using enum FileFormat::Trait;
  switch (subject) {
    case Subject::kSection:
      return format->Has(kHoldsSection);
    case Subject::kMember:
      return format->Has(kHoldsSection) || format->Has(kHoldsSolid);
    case Subject::kKeyedMember:
      return CanWrite(id, Subject::kMember) && !format->Has(kIsScript);
    case Subject::kPart:
      return format->Has(kHoldsSolid);
    case Subject::kFrame:
      return format->Has(kHoldsFrame);
  }
  return false;
}

Violation Unsupported(int format, Subject subject) {
  Violation violation{Scope::kRequest, "formats", Reason::kUnsupportedFormat, ""};
  for (int id = v1::Format_MIN; id <= v1::Format_MAX; ++id) {
    if (CanWrite(id, subject)) violation.allowed.emplace_back(v1::Format_Name(id));
  }
  violation.message = fmt::format(
      "formats has {}, which a {} cannot be written as; choose from {}",
      v1::Format_IsValid(format) ? v1::Format_Name(format) : std::to_string(format),
      std::array{"section", "member", "keyed member", "part", "frame"}[static_cast<int>(subject)],
      fmt::join(violation.allowed, ", "));
  if (subject == Subject::kSection && CanWrite(format, Subject::kMember)) {
    violation.message += ", or ask for a member";
  }
  return violation;
}

// A section's file name uses the catalogue's spelling of the profile, and never the caller's text.
std::string Stem(const Section& section, std::string_view detail) {
  std::string profile = absl::AsciiStrToLower(std::string(section.resolved.Name()));
  std::ranges::replace(profile, ' ', '-');
  std::ranges::replace(profile, '/', '_');
  return fmt::format("{}-{}", profile, detail);
}

std::string Stem(const Member& member) {
  if (member.is_keyed) return Stem(member.section, fmt::format("{:g}mm-keyed", member.length_mm));
  const std::string stem = Stem(member.section, fmt::format("{:g}mm", member.SegmentLengthMm()));
  return member.SegmentCount() == 1 ? stem : fmt::format("{}-x{}", stem, member.SegmentCount());
}

// A part with no name is named after its label.
std::string Stem(const BuiltPart& part) {
  return StemFor(LabelFor(part.history.name, "").empty() ? part.label : part.history.name, "part");
}

void AddFile(const FileType& type, std::string_view stem, FileContent content, Files& files) {
  const FileFormat& format = *FindFormat(type.format);
  type.add_mark(content.data);
  v1::File& file = *files.Add();
  file.set_name(fmt::format("{}{}{}{}", stem, content.view.empty() ? "" : "-", content.view,
                            format.endings.front()));
  file.set_format(type.format);
  file.set_media_type(std::string(format.media_type));
  file.set_data(std::move(content.data));
  file.set_view(std::move(content.view));
}

void AddSectionFile(const FileType& type, const Section& section,
                    const std::optional<Findings>& findings, Files& files) {
  AddFile(type, Stem(section, "section"), {type.write_section(section, findings)}, files);
}

void AddContourPlot(const FileType& type, std::string_view stem, const auto& subject,
                    const std::optional<Findings>& findings, Files& files) {
  if (type.write_page == nullptr || !findings || !findings->stress) return;
  AddFile(type, stem, {type.write_page(DrawStress(subject, *findings->stress)), "stress"}, files);
}

// A mesh, a solid or a script would be of one material, and so would not be the composite.
void RequireFitForComposite(v1::Format format, const CallContext& call) {
  if (CanWrite(format, Subject::kSection)) return;
  Violation violation = Unsupported(format, Subject::kSection);
  violation.message =
      fmt::format("formats has {}, which would lose a composite's materials; choose from {}",
                  v1::Format_Name(format), fmt::join(violation.allowed, ", "));
  Rejection rejection;
  rejection.Add(std::move(violation));
  throw Failed(call.Reject(rejection));
}

std::vector<FileContent> ContentsOf(const FileType& type, Piece& piece) {
  try {
    return type.write_member(piece);
  } catch (const TooIntricate& fault) {
    Rejection rejection;
    rejection.Add(CannotHave("formats", "has " + v1::Format_Name(type.format), fault));
    throw Failed(piece.call.Reject(rejection));
  }
}

}  // namespace

RequestedFiles::RequestedFiles(const Formats& formats, Subject subject, Rejection& rejection) {
  for (const int format : formats) {
    if (!CanWrite(format, subject)) {
      // One violation is enough, since its message lists every format that is allowed.
      rejection.Add(Unsupported(format, subject));
      return;
    }
    const auto id = static_cast<v1::Format>(format);
    if (!Has(id)) formats_.push_back(id);
  }
}

RequestedFiles::RequestedFiles(const v1::BuildPartRequest& request, Rejection& rejection)
    : RequestedFiles(request.formats(), Subject::kPart, rejection) {
  views_ = ReadViews(request, rejection);
}

bool RequestedFiles::Has(v1::Format format) const {
  return std::ranges::count(formats_, format) > 0;
}

void RequestedFiles::WriteAll(const auto& add_files, const CallContext& call, auto& reply,
                              Files views) const {
  for (const v1::Format format : formats_) {
    call.ThrowIfExpired(kWritingFiles);
    add_files(FileTypeOf(format), *reply.mutable_files());
  }
  for (v1::File& view : views) *reply.add_files() = std::move(view);
  RequireFilesToFit(reply, reply.files(), views.size(), call.max_reply_bytes, [&] {
    Files trial;
    add_files(FileTypeOf(v1::FORMAT_3MF), trial);
    return trial;
  });
}

void RequestedFiles::Write(const Section& section, const CallContext& call,
                           v1::BuildSectionResponse& reply,
                           const std::optional<Findings>& findings) const {
  if (formats_.empty()) return;
  const auto add_files = [&](const FileType& type, Files& files) {
    AddSectionFile(type, section, findings, files);
    AddContourPlot(type, Stem(section, "section"), section, findings, files);
  };
  WriteAll(add_files, call, reply);
}

void RequestedFiles::Write(const Member& member, const CallContext& call,
                           v1::BuildMemberResponse& reply, const std::optional<Findings>& findings,
                           const BuiltPart* keyed) const {
  if (formats_.empty()) return;
  if (!member.section.regions.empty()) {
    for (const v1::Format format : formats_) RequireFitForComposite(format, call);
  }
  Piece piece(member, findings, Stem(member), call);
  const auto add_files = [&](const FileType& type, Files& files) {
    if (type.write_member == nullptr) return AddSectionFile(type, member.section, findings, files);
    const bool is_of_pieces = keyed != nullptr && type.write_part != nullptr;
    for (FileContent& content : is_of_pieces ? type.write_part(*keyed) : ContentsOf(type, piece)) {
      AddFile(type, piece.name, std::move(content), files);
    }
    AddContourPlot(type, piece.name, member, findings, files);
  };
  WriteAll(add_files, call, reply);
}

void RequestedFiles::Write(const BuiltFrame& frame, const CallContext& call,
                           v1::BuildFrameResponse& reply) const {
  const auto add_files = [&](const FileType& type, Files& files) {
    for (FileContent& content : type.write_frame(frame, call))
      AddFile(type, StemFor(frame.model.name, "frame"), std::move(content), files);
  };
  if (!formats_.empty()) WriteAll(add_files, call, reply);
}

Files RequestedFiles::WriteViews(const BuiltPart& part, const CallContext& call) const {
  Files files;
  if (views_.empty()) return files;
  Rejection rejection;
  for (auto& [name, png] :
       DrawViews(part.Pictured(), views_, call.checkpoint("drawing the views"), rejection)) {
    AddFile(FileTypeOf(v1::FORMAT_PNG), Stem(part), {std::move(png), std::move(name)}, files);
  }
  if (!rejection.empty()) throw Failed(call.Reject(rejection));
  return files;
}

void RequestedFiles::Write(const BuiltPart& part, const CallContext& call,
                           v1::BuildPartResponse& reply) const {
  const auto add_files = [&](const FileType& type, Files& files) {
    for (FileContent& content : type.write_part(part)) {
      AddFile(type, Stem(part), std::move(content), files);
    }
  };
  WriteAll(add_files, call, reply, WriteViews(part, call));
}

}  // namespace mechc::server

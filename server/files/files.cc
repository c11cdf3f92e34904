#include "server/files/files.h"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <fmt/format.h>
#include <zlib.h>

#include "server/files/file_marks.h"
#include "server/files/file_types.h"
#include "server/files/reply_size.h"

namespace mechc::server {
namespace {

bool Suits(const FileType& type, Subject subject) {
  if (subject == Subject::kPart) return type.write_part != nullptr;
  return subject == Subject::kMember || type.write_section != nullptr;
}

Violation Unsupported(int format, Subject subject) {
  Violation violation{Scope::kRequest, "formats", Reason::kUnsupportedFormat, ""};
  for (const FileType& type : FileTypes()) {
    if (Suits(type, subject)) violation.allowed.emplace_back(v1::Format_Name(type.format));
  }
  violation.message =
      fmt::format("formats has {}, which a {} cannot be written as; choose from {}",
                  v1::Format_IsValid(format) ? v1::Format_Name(format) : std::to_string(format),
                  std::array{"section", "member", "part"}[static_cast<int>(subject)],
                  fmt::join(violation.allowed, ", "));
  if (subject == Subject::kSection &&
      std::ranges::count(FileTypes(), format, &FileType::format) > 0) {
    violation.message += ", or ask for a member";
  }
  return violation;
}

// From the catalogue's spelling of the profile, never the caller's.
std::string Stem(const Section& section, std::string_view detail) {
  std::string profile = absl::AsciiStrToLower(std::string(section.resolved.profile->name));
  std::ranges::replace(profile, ' ', '-');
  return fmt::format("{}-{}", profile, detail);
}

std::string Stem(const Member& member) {
  const std::string stem = Stem(member.section, fmt::format("{:g}mm", member.SegmentLengthMm()));
  return member.SegmentCount() == 1 ? stem : fmt::format("{}-x{}", stem, member.SegmentCount());
}

// The ASCII letters and digits of its name. A checksum stands for any characters outside ASCII.
std::string Stem(const BuiltPart& part) {
  std::string stem;
  for (const char c : part.label) {
    if (absl::ascii_isalnum(c) || (c == '_' && !stem.empty())) {
      stem += absl::ascii_tolower(c);
    } else if (!stem.empty() && stem.back() != '-') {
      stem += '-';
    }
  }
  if (stem.ends_with('-')) stem.pop_back();
  // "build123d.py" would import itself, and "a_nx.py" would pass for a journal.
  stem += stem.empty() ? "part" : "-part";
  const std::string& name = part.plan.name;
  if (std::ranges::all_of(name, absl::ascii_isascii)) return stem;
  return fmt::format("{}-{:08x}", stem,
                     crc32_z(0, reinterpret_cast<const Bytef*>(name.data()), name.size()));
}

void AddFile(const FileType& type, std::string_view stem, Content content, Files& files) {
  v1::File& file = *files.Add();
  file.set_name(
      fmt::format("{}{}{}{}", stem, content.view.empty() ? "" : "-", content.view, type.suffix));
  file.set_format(type.format);
  file.set_media_type(std::string(type.media_type));
  file.set_data(std::move(content.data));
  file.set_view(std::string(content.view));
  AddMark(file);
}

void AddSectionFile(const FileType& type, const Section& section, Files& files) {
  AddFile(type, Stem(section, "section"), {type.write_section(section)}, files);
}

std::vector<Content> ContentsOf(const FileType& type, Piece& piece) {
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
    const auto type = std::ranges::find(FileTypes(), format, &FileType::format);
    if (type == FileTypes().end() || !Suits(*type, subject)) {
      // One is enough: the sentence lists all that would do.
      rejection.Add(Unsupported(format, subject));
      return;
    }
    if (std::ranges::count(types_, &*type) == 0) types_.push_back(&*type);
  }
}

bool RequestedFiles::Has(v1::Format format) const {
  return std::ranges::count(types_, format, &FileType::format) > 0;
}

void RequestedFiles::WriteAll(const auto& add_files, const CallContext& call, auto& reply) const {
  for (const FileType* type : types_) {
    call.ThrowIfExpired(kWritingFiles);
    add_files(*type, *reply.mutable_files());
  }
  RequireFilesToFit(reply, reply.files(), call.max_reply_bytes, [&] {
    Files trial;
    add_files(*std::ranges::find(FileTypes(), v1::FORMAT_3MF, &FileType::format), trial);
    return trial;
  });
}

void RequestedFiles::Write(const Section& section, const CallContext& call,
                           v1::BuildSectionResponse& reply) const {
  if (types_.empty()) return;
  WriteAll([&](const FileType& type, Files& files) { AddSectionFile(type, section, files); }, call,
           reply);
}

void RequestedFiles::Write(const Member& member, const CallContext& call,
                           v1::BuildMemberResponse& reply) const {
  if (types_.empty()) return;
  Piece piece(member, Stem(member), call);
  const auto add_files = [&](const FileType& type, Files& files) {
    if (type.write_member == nullptr) return AddSectionFile(type, member.section, files);
    for (Content& content : ContentsOf(type, piece)) {
      AddFile(type, piece.name, std::move(content), files);
    }
  };
  WriteAll(add_files, call, reply);
}

void RequestedFiles::Write(const BuiltPart& part, const CallContext& call,
                           v1::BuildPartResponse& reply) const {
  const auto add_files = [&](const FileType& type, Files& files) {
    for (Content& content : type.write_part(part)) {
      AddFile(type, Stem(part), std::move(content), files);
    }
  };
  WriteAll(add_files, call, reply);
}

}  // namespace mechc::server

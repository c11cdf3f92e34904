#include "server/files.h"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "core/export/stl.h"
#include "core/export/svg.h"

namespace mechc::server {

// A member with no writer of its own is written as its section.
struct FileType {
  v1::Format format;
  std::string_view extension;
  std::string_view media_type;
  std::string (*write_section)(const Section&) = nullptr;
  std::string (*write_member)(const Member&) = nullptr;

  bool Suits(Subject subject) const {
    return subject == Subject::kMember || write_section != nullptr;
  }
};

namespace {

constexpr std::array kFileTypes{
    FileType{.format = v1::FORMAT_SVG,
             .extension = "svg",
             .media_type = "image/svg+xml",
             .write_section = [](const Section& section) { return WriteSvg(section.shape); }},
    FileType{.format = v1::FORMAT_STL,
             .extension = "stl",
             .media_type = "model/stl",
             .write_member =
                 [](const Member& member) {
                   return WriteStl(Extrude(member.section.shape, member.length_mm));
                 }},
};

Violation Unsupported(int format, Subject subject) {
  Violation violation{Scope::kRequest, "formats", Reason::kUnsupportedFormat, ""};
  for (const FileType& type : kFileTypes) {
    if (type.Suits(subject)) violation.allowed.emplace_back(v1::Format_Name(type.format));
  }
  violation.message = fmt::format(
      "formats has {}, which a {} cannot be written as; choose from {}",
      v1::Format_IsValid(format) ? v1::Format_Name(format) : std::to_string(format),
      subject == Subject::kSection ? "section" : "member", fmt::join(violation.allowed, ", "));
  return violation;
}

// Named after the catalogue's spelling of the profile, never the caller's.
void AddFile(const FileType& type, const Section& section, std::string_view detail,
             std::string data, Files& files) {
  std::string stem = absl::AsciiStrToLower(std::string(section.resolved.profile->name));
  std::ranges::replace(stem, ' ', '-');
  v1::File& file = *files.Add();
  file.set_name(fmt::format("{}-{}.{}", stem, detail, type.extension));
  file.set_format(type.format);
  file.set_media_type(std::string(type.media_type));
  file.set_data(std::move(data));
}

void AddSectionFile(const FileType& type, const Section& section, Files& files) {
  AddFile(type, section, "section", type.write_section(section), files);
}

}  // namespace

FileOrder::FileOrder(const google::protobuf::RepeatedField<int>& formats, Subject subject,
                     Rejection& rejection) {
  for (const int format : formats) {
    const auto* type = std::ranges::find(kFileTypes, format, &FileType::format);
    if (type == kFileTypes.end() || !type->Suits(subject)) {
      // One is enough: the sentence lists all that would do.
      rejection.Add(Unsupported(format, subject));
      return;
    }
    if (std::ranges::count(types_, type) == 0) types_.push_back(type);
  }
}

void FileOrder::Write(const Section& section, Files& files) const {
  for (const FileType* type : types_) AddSectionFile(*type, section, files);
}

void FileOrder::Write(const Member& member, Files& files) const {
  for (const FileType* type : types_) {
    if (type->write_member == nullptr) {
      AddSectionFile(*type, member.section, files);
    } else {
      AddFile(*type, member.section, fmt::format("{:g}mm", member.length_mm),
              type->write_member(member), files);
    }
  }
}

}  // namespace mechc::server

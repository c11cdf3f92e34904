#include "server/files/file_marks.h"

#include <stdexcept>

#include <fmt/format.h>
#include <zlib.h>

#include "core/export/mark.h"

namespace mechc::server {
namespace {

// Returns the number's four lowest bytes, with the most significant first.
std::string BigEndian(uint64_t number) {
  return {static_cast<char>(number >> 24), static_cast<char>(number >> 16),
          static_cast<char>(number >> 8), static_cast<char>(number)};
}

// Inserts the mark between two texts, after the first `anchor` in the file.
void MarkText(std::string& file, std::string_view anchor, std::string_view before,
              std::string_view after) {
  const size_t found = file.find(anchor);
  if (found == std::string::npos) throw std::logic_error("this file has no place for a mark");
  const size_t offset = found + anchor.size();
  file.insert(offset, fmt::format("{}{} tells mechc whether this file was edited.{}", before,
                                  kBlankMark, after));
  FillMark(file, offset + before.size());
}

}  // namespace

void MarkXml(std::string& file) { MarkText(file, "?>\n", "<!-- ", " -->\n"); }
void MarkStep(std::string& file) { MarkText(file, "HEADER;\n", "/* ", " */\n"); }
void MarkDxf(std::string& file) { MarkText(file, "", "999\n", "\n"); }
void MarkPython(std::string& file) { MarkText(file, "", "# ", "\n"); }

// CSV has no comments, so the mark has a last column to itself, and lies in the first row of that.
// No cell holds the end of a row.
void MarkCsv(std::string& file) {
  constexpr std::string_view kEndOfRow = "\r\n";
  const size_t offset = file.find(kEndOfRow, file.find(kEndOfRow) + kEndOfRow.size());
  file.insert(offset, kBlankMark);
  FillMark(file, offset);
}

// The mark goes in the second half of the 80-byte header.
void MarkStl(std::string& file) {
  constexpr size_t kOffset = 40;
  file.replace(kOffset, kBlankMark.size(), kBlankMark);
  FillMark(file, kOffset);
}

// The blank mark is in the asset's extras, before any text of the caller's.
void MarkGlb(std::string& file) { FillMark(file, file.find(kBlankMark)); }

// The mark is the archive's comment. An archive without one ends with the comment's length, 0.
void MarkZip(std::string& file) {
  const std::string comment = fmt::format("{}    ", kBlankMark);
  file[file.size() - 2] = static_cast<char>(comment.size());
  file += comment;
  FillMark(file, file.size() - comment.size());
}

// The mark is a text chunk, after the signature and the header chunk.
void MarkPng(std::string& file) {
  constexpr size_t kOffset = 33;
  constexpr size_t kFieldBytes = 4;  // A chunk's length, its type and its CRC each take this many.
  const std::string chunk = fmt::format("tEXtComment{}{}", '\0', kBlankMark);
  file.insert(kOffset, BigEndian(chunk.size() - kFieldBytes) + chunk + BigEndian(0));
  const size_t start = kOffset + kFieldBytes;
  const size_t end = start + chunk.size();
  FillMark(file, end - kBlankMark.size());
  const uLong crc = crc32_z(0, reinterpret_cast<const Bytef*>(&file[start]), chunk.size());
  file.replace(end, kFieldBytes, BigEndian(crc));
}

}  // namespace mechc::server

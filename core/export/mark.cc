#include "core/export/mark.h"

#include <fmt/format.h>
#include <zlib.h>

namespace mechc {
namespace {

constexpr size_t kDigitCount = 8;
constexpr size_t kBytesLeftOutAfter = 4;
constexpr std::string_view kLabel = kBlankMark.substr(0, kBlankMark.size() - kDigitCount);

std::string DigitsFor(std::string_view file, size_t offset) {
  uLong crc = 0;
  for (const std::string_view part :
       {file.substr(0, offset + kLabel.size()),
        file.substr(offset + kBlankMark.size() + kBytesLeftOutAfter)}) {
    crc = crc32_z(crc, reinterpret_cast<const Bytef*>(part.data()), part.size());
  }
  return fmt::format("{:08x}", crc);
}

}  // namespace

void FillMark(std::string& file, size_t offset) {
  file.replace(offset + kLabel.size(), kDigitCount, DigitsFor(file, offset));
}

bool IsOurUneditedFile(std::string_view file) {
  const size_t offset = file.find(kLabel);
  return offset != std::string_view::npos &&
         offset + kBlankMark.size() + kBytesLeftOutAfter <= file.size() &&
         file.substr(offset + kLabel.size(), kDigitCount) == DigitsFor(file, offset);
}

}  // namespace mechc

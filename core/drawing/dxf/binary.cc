#include "core/drawing/dxf/binary.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

#include <fmt/format.h>

#include "core/drawing/refusal.h"

namespace mechc::drawing {
namespace {

constexpr std::string_view kSentinel{"AutoCAD Binary DXF\r\n\x1a\0", 22};

std::string_view TakeBytes(std::string_view& rest, size_t count) {
  if (count > rest.size())
    Refuse(Reason::kFileCutShort, "ends within a value; send the whole file");
  const std::string_view bytes = rest.substr(0, count);
  rest.remove_prefix(count);
  return bytes;
}

template <typename Number>
Number Take(std::string_view& rest) {
  static_assert(std::endian::native == std::endian::little);
  Number number{};
  const std::string_view bytes = TakeBytes(rest, sizeof number);
  std::memcpy(&number, bytes.data(), bytes.size());
  return number;
}

// A group's code decides the type of its value.
std::string TakeValue(int code, std::string_view& rest) {
  const auto in = [code](int first, int last) { return code >= first && code <= last; };
  if (in(10, 59) || in(110, 149) || in(210, 239) || in(460, 469) || in(1010, 1059)) {
    return fmt::to_string(Take<double>(rest));
  }
  if (in(60, 79) || in(170, 179) || in(270, 289) || in(370, 389) || in(400, 409) ||
      in(1060, 1070)) {
    return fmt::to_string(Take<int16_t>(rest));
  }
  if (in(90, 99) || in(420, 429) || in(440, 459) || code == 1071) {
    return fmt::to_string(Take<int32_t>(rest));
  }
  if (in(160, 169)) return fmt::to_string(Take<int64_t>(rest));
  if (in(290, 299)) return fmt::to_string(Take<uint8_t>(rest));
  if (in(310, 319) || code == 1004) {
    TakeBytes(rest, Take<uint8_t>(rest));
    return "";
  }
  std::string text(TakeBytes(rest, rest.find('\0')));
  rest.remove_prefix(1);
  std::ranges::replace(text, '\n', ' ');
  return text;
}

}  // namespace

bool IsBinaryDxf(std::string_view content) { return content.starts_with(kSentinel); }

std::string TextOfBinaryDxf(std::string_view content) {
  std::string_view rest = content.substr(kSentinel.size());
  // R12 writes a code in one byte, unless that is 255. The first code is 0, and SECTION follows.
  const bool has_short_codes = rest.size() > 1 && rest[1] != '\0';
  constexpr int kLongCodeFollows = 255;
  std::string text;
  while (!rest.empty()) {
    int code = has_short_codes ? Take<uint8_t>(rest) : kLongCodeFollows;
    if (code == kLongCodeFollows) code = Take<uint16_t>(rest);
    const std::string value = TakeValue(code, rest);
    if (code == 0 && value == "EOF") break;
    text += fmt::format("{}\n{}\n", code, value);
  }
  return text;
}

}  // namespace mechc::drawing

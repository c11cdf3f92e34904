#include "core/drawing/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>

#include <absl/strings/ascii.h>
#include <iconv.h>
#include <utf8proc.h>

#include "core/drawing/bounds.h"
#include "core/rejection/names.h"

namespace mechc::drawing {

std::optional<std::string> Decoded(std::string_view bytes, const std::string& encoding) {
  constexpr size_t kMostGrowth = 3;
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<intptr_t>(converter) == -1) return std::nullopt;
  std::string text(kMostGrowth * bytes.size(), '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data();
  size_t in_left = bytes.size();
  size_t out_left = text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  text.resize(text.size() - out_left);
  return in_left == 0 ? std::optional(text) : std::nullopt;
}

bool IsUtf8(std::string_view bytes) {
  return utf8proc_decompose(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()),
                            std::ssize(bytes), nullptr, 0, UTF8PROC_STABLE) >= 0;
}

std::string Folded(std::string_view name) {
  std::string text(name);
  absl::StripAsciiWhitespace(&text);
  utf8proc_uint8_t* folded =
      utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str()));
  if (folded != nullptr) text = reinterpret_cast<const char*>(folded);
  std::free(folded);
  return text;
}

std::string Shown(std::string_view bytes) {
  constexpr size_t kEnoughBytes = 65;
  std::string text(bytes.substr(0, kEnoughBytes));
  std::ranges::replace_if(
      text, [](char each) { return !absl::ascii_isprint(each); }, '?');
  return Quoted(text);
}

std::optional<double> TakeNumber(std::string_view& text) {
  const std::string_view digits = text.substr(text.starts_with('+') ? 1 : 0);
  double number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (error != std::errc() || !(std::abs(number) <= kLargestNumber)) return std::nullopt;
  text.remove_prefix(static_cast<size_t>(end - text.data()));
  return number;
}

}  // namespace mechc::drawing

#include "core/rejection/number_mistakes.h"

#include <algorithm>
#include <initializer_list>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

namespace mechc {
namespace {

bool StartsWithAny(std::string_view text, std::initializer_list<std::string_view> starts) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return std::ranges::any_of(starts, [&](std::string_view each) { return text.starts_with(each); });
}

}  // namespace

std::string_view MistakeAfterDigit(std::string_view text) {
  if (text.size() > 1 && text[0] == ',' && absl::ascii_isdigit(text[1])) {
    return "it has a decimal comma, so write a point, as in 1.5, and no comma between thousands";
  }
  if (StartsWithAny(text, {"\"", "''", "”", "″"})) return "it has an inch mark";
  return StartsWithAny(text, {"'", "’", "′"}) ? "it has a foot mark" : "";
}

std::string_view FractionSignMistake(std::string_view text) {
  const bool is_sign = StartsWithAny(text, {"¼", "½", "¾", "⅐", "⅑", "⅒", "⅓", "⅔", "⅕", "⅖", "⅗",
                                            "⅘", "⅙", "⅚", "⅛", "⅜", "⅝", "⅞", "\u2044"});
  return is_sign ? "it has a fraction sign, so write digits and a slash, as in 1/2 or 1 1/2" : "";
}

std::string WithPlainSpaces(std::string_view text) {
  return absl::StrReplaceAll(std::string(text),
                             {{"\u00a0", " "}, {"\u2007", " "}, {"\u2009", " "}, {"\u202f", " "}});
}

std::string MistakeInNumber(std::string_view text) {
  if (StartsWithAny(text, {"\"", "'", "“", "”", "„", "‘", "’"})) {
    return "; it is in quotes, so remove them";
  }
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == ' ') continue;
    const std::string_view mistake = absl::ascii_isdigit(text[i])
                                         ? MistakeAfterDigit(text.substr(i + 1))
                                         : FractionSignMistake(text.substr(i));
    if (!mistake.empty()) return fmt::format("; {}", mistake);
  }
  return "";
}

std::string CheckNumberSpelling(const std::string& text) {
  const std::string mistake = MistakeInNumber(text);
  return mistake.empty() ? "" : fmt::format("{:?} is not a number{}", text, mistake);
}

}  // namespace mechc

#include "core/script/python_syntax.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include "core/rejection/names.h"

namespace mechc::python {
namespace {

constexpr const char* kKeywords =
    "False None True and as assert async await break class continue def del elif else except "
    "finally for from global if import in is lambda nonlocal not or pass raise return try while "
    "with yield";

// This leaves room, in a line of 100 columns, for an indent and the name that is assigned.
constexpr size_t kLongestInlineText = 80;

}  // namespace

// The escapes of {fmt} are Python's too.
std::string Literal(std::string_view text) { return fmt::format("{:?}", text); }

std::string Bracketed(std::string_view open, const std::vector<std::string>& items,
                      std::string_view close) {
  std::string line = fmt::format("{}{}{}", open, fmt::join(items, ", "), close);
  if (line.size() <= kLongestInlineText) return line;
  const std::string lines = fmt::format("\n{},", fmt::join(items, ",\n"));
  return fmt::format("{}{}\n{}", open, absl::StrReplaceAll(lines, {{"\n", "\n    "}}), close);
}

std::string Assignment(std::string_view name, std::string_view value, std::string_view comment) {
  return fmt::format("{} = {}{}{}\n", name, value, comment.empty() ? "" : "  # ", comment);
}

Call& Call::With(std::string_view name, std::string_view value, std::string_view default_value) {
  if (value != default_value) arguments_.push_back(fmt::format("{}={}", name, value));
  return *this;
}

Names::Names(std::initializer_list<std::string> reserved) : taken_(absl::StrSplit(kKeywords, ' ')) {
  taken_.insert(reserved);
}

std::string Names::For(std::string_view text, std::string_view fallback) {
  std::string stem;
  for (const char c : Excerpt(text)) {
    if (absl::ascii_isalnum(c)) {
      stem += c;
    } else if (!stem.empty() && stem.back() != '_') {
      stem += '_';
    }
  }
  if (stem.ends_with('_')) stem.pop_back();
  if (stem.empty()) stem = fallback;
  if (absl::ascii_isdigit(stem.front())) stem = fmt::format("{}_{}", fallback, stem);

  std::string name = stem;
  for (int number = 2; !taken_.insert(name).second; ++number) {
    name = fmt::format("{}_{}", stem, number);
  }
  return name;
}

}  // namespace mechc::python

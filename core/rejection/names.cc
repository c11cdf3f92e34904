#include "core/rejection/names.h"

#include <algorithm>
#include <array>
#include <numeric>

#include <absl/strings/ascii.h>
#include <fmt/format.h>

namespace mechc {
namespace {

constexpr size_t kLongestExcerpt = 64;

bool IsSeparator(char c) { return c == '-' || c == '_' || absl::ascii_isspace(c); }

// Returns the name's excerpt in lower case, without separators.
std::string Normalized(std::string_view name) {
  std::string normalized;
  for (const char c : Excerpt(name)) {
    if (!IsSeparator(c)) normalized += absl::ascii_tolower(c);
  }
  return normalized;
}

// Counts the letters to add, drop, change or swap to turn one normalized name into the other. A
// prefix, such as "wall" for "wall_mm", counts as one edit.
size_t EditDistance(std::string_view given, std::string_view valid) {
  if (given.size() > 2 && valid.starts_with(given)) return 1;
  using Row = std::array<size_t, kLongestExcerpt + 1>;
  Row two_above{};
  Row above{};
  Row row{};
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= valid.size(); ++i) {
    two_above = above;
    above = row;
    row[0] = i;
    for (size_t j = 1; j <= given.size(); ++j) {
      const size_t change = valid[i - 1] == given[j - 1] ? 0 : 1;
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + change});
      if (i > 1 && j > 1 && valid[i - 1] == given[j - 2] && valid[i - 2] == given[j - 1]) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return row[given.size()];
}

}  // namespace

bool SameName(std::string_view a, std::string_view b) {
  for (;; a.remove_prefix(1), b.remove_prefix(1)) {
    while (!a.empty() && IsSeparator(a.front())) a.remove_prefix(1);
    while (!b.empty() && IsSeparator(b.front())) b.remove_prefix(1);
    if (a.empty() || b.empty()) return a.empty() && b.empty();
    if (absl::ascii_tolower(a.front()) != absl::ascii_tolower(b.front())) return false;
  }
}

std::string_view Excerpt(std::string_view text) {
  if (text.size() <= kLongestExcerpt) return text;
  const auto continues_character = [](char byte) { return (byte & 0xC0) == 0x80; };
  size_t end = kLongestExcerpt;
  while (end > 0 && continues_character(text[end])) --end;
  return text.substr(0, end);
}

std::string Quoted(std::string_view text) {
  const std::string_view excerpt = Excerpt(text);
  return fmt::format("{:?}{}", excerpt, excerpt.size() < text.size() ? "..." : "");
}

Violation WithChoices(Violation violation, std::string_view given,
                      std::vector<std::string_view> choices) {
  const std::string normalized = Normalized(given);
  std::vector<std::pair<size_t, size_t>> edits_and_index;
  edits_and_index.reserve(choices.size());
  for (size_t i = 0; i < choices.size(); ++i) {
    edits_and_index.emplace_back(
        normalized.empty() ? 1 : EditDistance(normalized, Normalized(choices[i])), i);
  }
  std::ranges::sort(edits_and_index);
  for (const auto& [edits, index] : edits_and_index) violation.allowed.emplace_back(choices[index]);

  const bool is_close = edits_and_index.front().first <= normalized.size() / 3;
  violation.message += is_close ? fmt::format("; did you mean {}?", violation.allowed.front())
                                : fmt::format("; choose from {}", fmt::join(choices, ", "));
  return violation;
}

Violation UnknownName(Scope scope, std::string_view field, Reason reason, std::string_view given,
                      std::vector<std::string_view> choices) {
  return WithChoices({.scope = scope,
                      .parameter = std::string(field),
                      .reason = reason,
                      .message = fmt::format("{} {} is not known", field, Quoted(given))},
                     given, std::move(choices));
}

}  // namespace mechc

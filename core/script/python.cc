#include "core/script/python.h"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include "core/rejection/names.h"

namespace mechc::python {
namespace {

// Keywords, and the built-in names that our modules may use.
constexpr const char* kReserved =
    "False None True and as assert async await break class continue def del elif else except "
    "finally for from global if import in is lambda nonlocal not or pass raise return try while "
    "with yield abs all any bool bytes complex dict enumerate filter float format frozenset "
    "getattr hasattr id int isinstance iter len list map max min next object print range reversed "
    "round set sorted "
    "staticmethod str sum super tuple type zip AttributeError Exception OSError "
    "RuntimeError ValueError";

constexpr std::string_view kGap = "\n\n\n";

bool IsOfName(char c) { return absl::ascii_isalnum(c) || c == '_'; }

// Of the word, comment or string that the code starts with, or else 1.
size_t TokenLength(std::string_view code) {
  if (IsOfName(code.front())) return std::ranges::find_if_not(code, IsOfName) - code.begin();
  if (code.front() == '#') return std::min(code.find('\n'), code.size());
  if (code.front() != '"') return 1;
  const std::string_view quote = code.substr(0, code.starts_with(R"(""")") ? 3 : 1);
  size_t length = quote.size();
  while (length < code.size() && !code.substr(length).starts_with(quote)) {
    length += code[length] == '\\' ? 2 : 1;
  }
  return length + quote.size();
}

// All that look like globals: not attributes, nor words in comments and plain strings.
std::vector<std::string_view> WordsIn(std::string_view code) {
  std::vector<std::string_view> words;
  for (std::string_view before; !code.empty(); code.remove_prefix(before.size())) {
    const std::string_view token = code.substr(0, TokenLength(code));
    if (IsOfName(token.front()) && before != ".") words.push_back(token);
    if (token.front() == '"' && before == "f") {
      std::ranges::copy(WordsIn(token.substr(1, token.size() - 2)), std::back_inserter(words));
    }
    before = token;
  }
  return words;
}

std::string_view NameOf(std::string_view definition) {
  const std::vector<std::string_view> words = WordsIn(definition);
  return words.at(words.at(0) == "def" || words.at(0) == "class" ? 1 : 0);
}

}  // namespace

// The escapes of {fmt} are Python's too.
std::string Literal(std::string_view text) { return fmt::format("{:?}", text); }

Library::Library(std::initializer_list<std::string_view> modules)
    : globals_(absl::StrSplit(kReserved, ' ')) {
  for (const std::string_view module : modules) {
    std::string_view rest = Source(module);
    const auto take_part = [&rest] {
      const std::string_view part = rest.substr(0, std::min(rest.find(kGap), rest.size() - 1));
      rest.remove_prefix(std::min(part.size() + kGap.size(), rest.size()));
      return part;
    };
    for (const std::string_view imported : WordsIn(take_part())) globals_.emplace(imported);
    while (!rest.empty()) {
      definitions_.push_back(take_part());
      places_[NameOf(definitions_.back())] = definitions_.size() - 1;
      globals_.emplace(NameOf(definitions_.back()));
    }
  }
}

std::string Library::NeededBy(std::string_view code) const {
  std::set<size_t> needed;
  for (std::vector unread{code}; !unread.empty();) {
    const std::vector<std::string_view> words = WordsIn(unread.back());
    unread.pop_back();
    for (const std::string_view word : words) {
      const auto place = places_.find(word);
      if (place == places_.end() || !needed.insert(place->second).second) continue;
      unread.push_back(definitions_[place->second]);
    }
  }
  std::string text;
  for (const size_t place : needed) text += fmt::format("{}{}", definitions_[place], kGap);
  return text;
}

std::string Names::For(std::string_view text, std::string_view fallback) {
  std::string stem;
  for (const char c : Excerpt(text)) {
    // No name starts with an underscore, so none is one of Python's own.
    if (absl::ascii_isalnum(c)) stem += c;
    if (!absl::ascii_isalnum(c) && !stem.empty() && stem.back() != '_') stem += '_';
  }
  if (stem.ends_with('_')) stem.pop_back();
  if (stem.empty()) stem = fallback;
  if (absl::ascii_isdigit(stem.front())) stem = fmt::format("{}_{}", fallback, stem);

  std::string name = stem;
  for (int number = 2; library_.Uses(name) || !taken_.insert(name).second; ++number) {
    name = fmt::format("{}_{}", stem, number);
  }
  return name;
}

}  // namespace mechc::python

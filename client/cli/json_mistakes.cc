#include "client/cli/json_mistakes.h"

#include <algorithm>
#include <array>
#include <deque>

#include <absl/strings/ascii.h>
#include <fmt/format.h>
#include <re2/re2.h>

namespace mechc::cli {
namespace {

struct Mistake {
  const char* pattern;
  const char* name;
  const char* cure;
};

constexpr const char* kUseStraightQuotes = "JSON puts text in straight double quotes";
constexpr const char* kLeaveOutUnit =
    R"(write a bare number in the field's own unit, or in an Intent text such as "2 in")";

// Each pattern is tried at the start of a token, and no valid JSON matches it there. Its group
// starts at the place to report.
constexpr auto kJsonMistakes = std::to_array<Mistake>({
    {"(```|~~~)", "a Markdown fence", "keep only the JSON between the fences"},
    {R"((//|/\*|#))", "a comment", "JSON has none, so remove it"},
    {R"(:\s*-?\d[\d.]*(,)\d)", "a decimal comma",
     "write a point, as in 1.5, and no comma between thousands"},
    {R"((,)\s*[\]}])", "a trailing comma", "remove it"},
    {R"(-?\d[\d./]* ?("|''|”|″)\s*[,\]}])", "an inch mark", kLeaveOutUnit},
    {R"("[^"\n]*\d ?(")(?:"\s*[,\]}]| *[\pL*/+)-]))", "an inch mark inside text",
     R"(write the unit as in "2 in", or the mark as \")"},
    {R"(-?\d[\d.]*(?:[eE][+-]?\d+)? *((?:[a-df-zA-DF-Zµ°%][\pL\d/]*|['′])\s*[,\]}]))",
     "a unit after a number", kLeaveOutUnit},
    {R"(-?\d[\d.]*(?: \d+)? *([/*]) *\d)", "a fraction or a product",
     R"(write one number, or in an Intent text such as "5/8 in")"},
    {"(')", "a single quote", kUseStraightQuotes},
    {"([“”„‘’])", "a curly quote", kUseStraightQuotes},
    {R"("[^"\n]*([“”])\s*[:,\]}][^"\n]*(?:\n|"\w))", "a curly quote", kUseStraightQuotes},
    {R"((True|False|None)\b)", "a word of Python's", "write true, false or null"},
    {R"((-?Infinity|NaN)\b)", "a number that is not finite", "write a finite one"},
    {R"([{,]\s*([A-Za-z_]\w*)\s*:)", "a name without quotes", kUseStraightQuotes},
    {R"(([\x{a0}\x{202f}\x{200b}]))", "a no-break or zero-width space", "use a plain space"},
});

// A mistake may start this many tokens before the parser stops, as the colon does in `: 1,5`.
constexpr size_t kTokensToTry = 4;

// A token is a string, a word, a number, or any other letter.
size_t TokenLength(std::string_view text) {
  static const RE2 token(R"("(?:[^"\\\n]|\\.)*"|[\w.+-]+|.)");
  re2::StringPiece rest(text.data(), text.size());
  return RE2::Consume(&rest, token) ? text.size() - rest.size() : 1;
}

std::deque<size_t> LastTokens(std::string_view text, size_t stop) {
  std::deque<size_t> starts;
  for (size_t at = 0; at <= stop && at < text.size(); at += TokenLength(text.substr(at))) {
    if (absl::ascii_isspace(text[at])) continue;
    starts.push_back(at);
    if (starts.size() > kTokensToTry) starts.pop_front();
  }
  return starts;
}

std::string Described(const Mistake& mistake, std::string_view before) {
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  const auto starts_letter = [](char byte) { return (byte & 0xc0) != 0x80; };
  return fmt::format("line {}, column {} has {}; {}", std::ranges::count(before, '\n') + 1,
                     std::ranges::count_if(line, starts_letter) + 1, mistake.name, mistake.cure);
}

}  // namespace

std::optional<std::string> MistakeInJson(std::string_view text, size_t stop) {
  if (constexpr std::string_view kByteOrderMark = "\ufeff"; text.starts_with(kByteOrderMark)) {
    text.remove_prefix(kByteOrderMark.size());
    stop -= std::min(stop, kByteOrderMark.size());
  }
  if (std::ranges::all_of(text, absl::ascii_isspace)) return "it is empty";
  std::deque<size_t> starts = LastTokens(text, stop);
  // A language model may write a sentence before its fence.
  if (const size_t fence = text.find("\n```"); fence < text.find_first_of("{[")) {
    starts.push_front(fence + 1);
  }
  for (const size_t start : starts) {
    for (const Mistake& mistake : kJsonMistakes) {
      re2::StringPiece rest(text.data() + start, text.size() - start);
      if (re2::StringPiece place; RE2::Consume(&rest, mistake.pattern, &place)) {
        return Described(mistake, text.substr(0, place.data() - text.data()));
      }
    }
  }
  return std::nullopt;
}

}  // namespace mechc::cli

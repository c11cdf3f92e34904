#include "client/cli/json_mistakes.h"

#include <algorithm>
#include <array>
#include <deque>

#include <absl/strings/ascii.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <re2/re2.h>

namespace mechc::cli {
namespace {

struct Mistake {
  const char* pattern;
  const char* name;
  const char* fix;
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
    {R"((\+\.?\d|-?\.\d|-?0\d|-?\d+\.(?:\D|$)))", "a number that JSON does not allow",
     "write it as 0.5 or 5, with a digit on each side of a point, and no + or extra 0 in front"},
});

constexpr const char* kKeepOnlyJson = "keep only the JSON";
constexpr std::string_view kByteOrderMark = "\ufeff";

// A mistake may start this many tokens before the parser stops, as the colon does in `: 1,5`.
constexpr size_t kTokensToTry = 4;

// A token is a string, a word, a number, or any other single character.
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

// Returns the line and the column of the character that follows this text.
std::string PlaceAfter(std::string_view before) {
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  const auto starts_character = [](char byte) { return (byte & 0xc0) != 0x80; };
  return fmt::format("line {}, column {}", std::ranges::count(before, '\n') + 1,
                     std::ranges::count_if(line, starts_character) + 1);
}

std::string Described(std::string_view before, const char* name, const char* fix) {
  return fmt::format("{} has {}; {}", PlaceAfter(before), name, fix);
}

}  // namespace

std::optional<std::string> MistakeInJson(std::string_view text, size_t stop) {
  if (text.starts_with(kByteOrderMark)) {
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
        return Described(text.substr(0, place.data() - text.data()), mistake.name, mistake.fix);
      }
    }
  }
  if (starts.empty()) return std::nullopt;
  const std::string_view before = text.substr(0, starts.back());
  if (nlohmann::json::accept(before))
    return Described(before, "text after the JSON", kKeepOnlyJson);
  if (starts.size() == 1 && text.find('{', starts.back() + 1) != std::string_view::npos) {
    return Described(before, "text before the JSON", kKeepOnlyJson);
  }
  return std::nullopt;
}

std::vector<std::string> DoubtfulCommas(std::string_view text) {
  constexpr size_t kMostSentences = 10;
  static const RE2 string_or_list(R"("(?:[^"\\]|\\.)*"|\[([-+\d.eE,\s]*)\])");
  static const RE2 spaced(R"(,\s)");
  static const RE2 unspaced(R"(([-+\d.eE]*\d),(\d[-+\d.eE]*))");
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  std::vector<std::string> sentences;
  re2::StringPiece rest(text.data(), text.size());
  for (re2::StringPiece list; RE2::FindAndConsume(&rest, string_or_list, &list);) {
    re2::StringPiece left;
    re2::StringPiece right;
    if (!RE2::PartialMatch(list, spaced) || !RE2::PartialMatch(list, unspaced, &left, &right)) {
      continue;
    }
    if (sentences.size() == kMostSentences) {
      sentences.emplace_back("more lists may have a decimal comma");
      break;
    }
    sentences.push_back(fmt::format(
        "{0} may have a decimal comma; {1},{2} was read as the two numbers {1} and {2}. "
        "Write a point if it is one number, or a space after the comma if it is two",
        PlaceAfter(text.substr(0, left.end() - text.data())), left.ToString(), right.ToString()));
  }
  return sentences;
}

}  // namespace mechc::cli

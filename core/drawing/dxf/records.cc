#include "core/drawing/dxf/records.h"

#include <algorithm>
#include <charconv>

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "core/drawing/bounds.h"
#include "core/drawing/refusal.h"
#include "core/drawing/text.h"

namespace mechc::drawing {
namespace {

// Removes a line, which may end in LF, CR or CR LF, and returns it without outer spaces.
std::string_view TakeLine(std::string_view& text, char ending) {
  std::string_view line = text.substr(0, text.find(ending));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  while (!line.empty() && absl::ascii_isspace(line.front())) line.remove_prefix(1);
  while (!line.empty() && absl::ascii_isspace(line.back())) line.remove_suffix(1);
  return line;
}

std::string InCapitals(std::string_view text) {
  return absl::AsciiStrToUpper({text.data(), text.size()});
}

}  // namespace

double Group::Number() const {
  // Some programs write a decimal comma. A DXF never separates thousands.
  std::string digits(value);
  std::ranges::replace(digits, ',', '.');
  std::string_view rest = digits;
  const std::optional<double> number = TakeNumber(rest);
  if (number && rest.empty()) return *number;
  Refuse(Reason::kBadFile, fmt::format("has {} on line {}, where a DXF has a number of up to {:g}",
                                       Shown(value), line, kLargestNumber));
}

int Group::Integer() const {
  constexpr double kLargest = 1e9;
  return static_cast<int>(std::clamp(Number(), -kLargest, kLargest));
}

const Group* Record::Find(int code) const {
  const auto group = std::ranges::find(groups, code, &Group::code);
  return group != groups.end() ? &*group : nullptr;
}

std::string_view Record::Text(int code) const {
  const Group* group = Find(code);
  return group != nullptr ? group->value : "";
}

int Record::Integer(int code) const {
  const Group* group = Find(code);
  return group != nullptr ? group->Integer() : 0;
}

std::vector<Group> GroupsOf(std::string_view text) {
  constexpr int kComment = 999;
  const char ending = text.find('\n') != std::string_view::npos ? '\n' : '\r';
  std::vector<Group> groups;
  for (int line = 1; !text.empty(); ++line) {
    const std::string_view digits = TakeLine(text, ending);
    if (digits.empty()) continue;
    int code = 0;
    const std::from_chars_result read = std::from_chars(digits.begin(), digits.end(), code);
    if (read.ptr != digits.end() || read.ec != std::errc()) {
      Refuse(Reason::kBadFile,
             fmt::format("is {}: line {} is {}, where a DXF has a group code",
                         groups.empty() ? "neither a DXF nor an SVG" : "a damaged DXF", line,
                         Shown(digits)));
    }
    const std::string_view value = TakeLine(text, ending);
    ++line;
    if (code == 0 && InCapitals(value) == "EOF") break;
    if (code != kComment && !(value.empty() && text.empty())) groups.push_back({code, line, value});
  }
  return groups;
}

Record TakeRecord(std::span<const Group>& groups) {
  const Group& first = groups.front();
  const auto end = std::ranges::find(groups.begin() + 1, groups.end(), 0, &Group::code);
  Record record{InCapitals(first.value), first.line, {groups.begin() + 1, end}};
  groups = {end, groups.end()};
  return record;
}

}  // namespace mechc::drawing

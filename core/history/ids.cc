#include "core/history/ids.h"

#include <algorithm>

#include <absl/strings/escaping.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include "core/history/digest.h"

namespace mechc::part {
namespace {

// Returns the step's id with the marks of an id escaped, or its path if it has no id.
std::string KeyOf(const Step& step) {
  if (step.id.empty()) return step.path;
  return absl::StrReplaceAll(
      step.id,
      {{"%", "%25"}, {"/", "%2F"}, {"@", "%40"}, {"[", "%5B"}, {"|", "%7C"}, {"~", "%7E"}});
}

}  // namespace

std::string FaceId(const Step& maker, std::string_view role) {
  return fmt::format("{}/{}", KeyOf(maker), role);
}

std::string IdOfCopy(std::string_view id, const Step& repeat, int number) {
  const std::string_view tool = ToolIn(id);
  return fmt::format("{}@{}.{}{}", tool, KeyOf(repeat), number, id.substr(tool.size()));
}

std::string EdgeId(std::string_view one_face, std::string_view other_face) {
  const auto [first, second] = std::minmax({OriginOf(one_face), OriginOf(other_face)});
  return fmt::format("{}|{}", first, second);
}

std::string IdOfPiece(std::string_view id, std::string_view trait) {
  const std::string_view origin = OriginOf(id);
  return fmt::format("{}~{}", origin, TagOf(fmt::format("{} {}", id.substr(origin.size()), trait)));
}

std::optional<size_t> StepIn(std::string_view id, const std::vector<Step>& steps) {
  std::string_view key = ToolIn(id);
  if (const size_t at = key.rfind('@'); at != std::string_view::npos)
    key = key.substr(at + 1, key.rfind('.') - at - 1);
  const auto step = std::ranges::find(steps, key, KeyOf);
  return step == steps.end() ? std::nullopt : std::optional<size_t>(step - steps.begin());
}

std::string TagOf(std::string_view text) {
  return absl::BytesToHexString(DigestOf(text).substr(0, 4));
}

}  // namespace mechc::part

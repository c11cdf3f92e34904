#include "core/rejection/name_index.h"

#include <absl/strings/ascii.h>

#include "core/rejection/limits.h"
#include "core/rejection/names.h"

namespace mechc {
namespace {

constexpr size_t kMostOffered = 8;

std::string Folded(std::string_view name) {
  return absl::AsciiStrToLower(absl::StripAsciiWhitespace(std::string(name)));
}

}  // namespace

void NameIndex::Add(const std::string& name, size_t number, const std::string& path,
                    Rejection& rejection) {
  if (name.empty()) return;
  if (!CheckCount(scope_, path, name.size(), "bytes", Between(1, kMostNameBytes), rejection))
    return;
  if (exact_.emplace(name, number).second) {
    folded_.emplace(Folded(name), number);
  } else {
    rejection.Add({scope_, path, Reason::kConflict,
                   path + " is " + Quoted(name) + ", which is taken already"});
  }
}

std::optional<size_t> NameIndex::Find(std::string_view name) const {
  if (const auto found = exact_.find(name); found != exact_.end()) return found->second;
  const auto [first, end] = folded_.equal_range(Folded(name));
  return first != end && std::next(first) == end ? std::optional(first->second) : std::nullopt;
}

void NameIndex::RejectUnknown(Violation violation, std::string_view given,
                              Rejection& rejection) const {
  if (exact_.empty() || rejection.is_full()) return rejection.Add(std::move(violation));
  std::vector<std::string_view> names;
  names.reserve(exact_.size());
  for (const auto& [name, number] : exact_) names.push_back(Excerpt(name));
  violation.allowed = WithChoices(violation, given, std::move(names)).allowed;
  violation.allowed.resize(std::min(violation.allowed.size(), kMostOffered));
  violation.message += "; the nearest is " + Quoted(violation.allowed.front());
  rejection.Add(std::move(violation));
}

}  // namespace mechc

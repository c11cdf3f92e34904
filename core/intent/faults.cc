#include "core/intent/faults.h"

#include <fmt/format.h>

#include "core/rejection/names.h"

namespace mechc::part {
namespace {

std::string Shown(const Value& value) {
  if (const auto* flag = value.If<bool>()) return fmt::to_string(*flag);
  if (const auto* number = value.If<double>()) return fmt::to_string(*number);
  if (const auto* text = value.If<std::string>()) return Quoted(*text);
  if (const auto* list = value.If<List>()) return fmt::format("a list of {}", list->size());
  return value.IsNull() ? "missing" : "an object";
}

}  // namespace

std::string Item(std::string_view list, size_t index) { return fmt::format("{}[{}]", list, index); }

Violation Fault(const std::string& path, Reason reason, std::string_view what) {
  return {Scope::kIntent, path, reason, fmt::format("{} {}", path, what)};
}

Violation MustBe(const std::string& path, const Value& value, std::string_view wanted) {
  return Fault(path, value.IsNull() ? Reason::kMissing : Reason::kBadValue,
               fmt::format("is {} but must be {}", Shown(value), wanted));
}

Violation NotAChoice(const std::string& path, const Value& value, Reason reason,
                     std::vector<std::string_view> choices) {
  const auto* text = value.If<std::string>();
  return WithChoices(value.IsNull()
                         ? Fault(path, Reason::kMissing, "is missing")
                         : Fault(path, reason, "is " + Shown(value) + ", which is not known"),
                     text != nullptr ? *text : "", std::move(choices));
}

bool CheckCount(const std::string& path, size_t count, std::string_view things, const Range& range,
                Rejection& rejection) {
  return CheckCount(Scope::kIntent, path, count, things, range, rejection);
}

std::string_view Trimmed(std::string_view text) {
  constexpr std::string_view kSpaces = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
  return text.substr(0, text.find_last_not_of(kSpaces) + 1);
}

}  // namespace mechc::part

#pragma once

#include <string>
#include <string_view>

#include "core/intent/intent.h"
#include "core/rejection/limits.h"

// Sentences about a place in an Intent. Each starts with its path.
namespace mechc::part {

// Such as "modifiers[2]".
std::string Item(std::string_view list, size_t index);

Violation Fault(const std::string& path, Reason reason, std::string_view what);

// "... is a list but must be `wanted`".
Violation MustBe(const std::string& path, const Value& value, std::string_view wanted);

// "... is "x", which is not known; choose from ...", or "... is missing; ...".
Violation NotAChoice(const std::string& path, const Value& value, Reason reason,
                     std::vector<std::string_view> choices);

// Whether a count of `things`, such as "points", is within the range.
bool CheckCount(const std::string& path, size_t count, std::string_view things, const Range& range,
                Rejection& rejection);

constexpr Range Between(size_t least, size_t most) {
  return {.min = static_cast<double>(least), .max = static_cast<double>(most), .whole = true};
}

std::string_view Trimmed(std::string_view text);

}  // namespace mechc::part

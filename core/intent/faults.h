#pragma once

#include <string>
#include <string_view>

#include "core/intent/intent.h"
#include "core/rejection/limits.h"

// Makes violations about a place in an Intent. Each message starts with the path of that place.
namespace mechc::part {

// Returns a path such as "steps[2]".
std::string Item(std::string_view list, size_t index);

Violation Fault(const std::string& path, Reason reason, std::string_view what);

// The message is like "... is a list but must be `wanted`".
Violation MustBe(const std::string& path, const Value& value, std::string_view wanted);

// The message says that the value is not known or is missing, and offers the choices.
Violation NotAChoice(const std::string& path, const Value& value, Reason reason,
                     std::vector<std::string_view> choices);

bool CheckCount(const std::string& path, size_t count, std::string_view things, const Range& range,
                Rejection& rejection);

std::string_view Trimmed(std::string_view text);

}  // namespace mechc::part

// Names the usual mistakes of people and language models in JSON.
// client/python/src/mechc/typing_mistakes.py does the same for the Python package.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mechc::cli {

// Describes the mistake at the byte where a JSON parser stopped: its line, its column and its fix.
// Returns nothing if the mistake is not one of the usual ones.
std::optional<std::string> MistakeInJson(std::string_view text, size_t stop);

// Returns a warning for each list in valid JSON, such as [40, 12,5], that may hold a decimal comma.
std::vector<std::string> DoubtfulCommas(std::string_view text);

}  // namespace mechc::cli

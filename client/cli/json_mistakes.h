#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Names the usual mistakes of people and language models in JSON.
// client/python/src/mechc/typing_mistakes.py does the same for the Python package, where a
// parser has refused the text.
namespace mechc::cli {

// The mistake at the byte where a JSON parser stopped, with its line, its column and its cure.
std::optional<std::string> MistakeInJson(std::string_view text, size_t stop);

// Sentences about the lists in valid JSON, such as [40, 12,5], that may hold a decimal comma.
std::vector<std::string> DoubtfulCommas(std::string_view text);

}  // namespace mechc::cli

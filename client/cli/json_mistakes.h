#pragma once

#include <optional>
#include <string>
#include <string_view>

// Names the usual mistakes of people and language models in JSON that a parser has refused.
// client/python/src/mechc/typing_mistakes.py does the same for the Python package.
namespace mechc::cli {

// The mistake at the byte where a JSON parser stopped, with its line, its column and its cure.
std::optional<std::string> MistakeInJson(std::string_view text, size_t stop);

}  // namespace mechc::cli

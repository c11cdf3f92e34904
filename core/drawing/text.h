#pragma once

#include <optional>
#include <string>
#include <string_view>

// The text in drawings: its encodings, its names and its numbers.
namespace mechc::drawing {

// Returns the bytes as UTF-8, or nothing if they are not in this encoding, such as "CP1252".
std::optional<std::string> Decoded(std::string_view bytes, const std::string& encoding);

bool IsUtf8(std::string_view bytes);

// Returns UTF-8 text in a form that is the same for either case, and without outer spaces.
std::string Folded(std::string_view name);

// Returns the start of some bytes in quotes, for a message. All but plain ASCII becomes "?".
std::string Shown(std::string_view bytes);

// Removes a number from the start of the text, unless it is larger than kLargestNumber.
std::optional<double> TakeNumber(std::string_view& text);

}  // namespace mechc::drawing

#pragma once

#include <string>
#include <string_view>

// These functions name the usual typing mistakes in a number that a parser has refused.
namespace mechc {

// Looks for a decimal comma, or an inch or foot mark, at the start of text that follows a digit.
// Returns a clause such as "it has an inch mark", which is empty if there is no such mistake.
std::string_view MistakeAfterDigit(std::string_view text);

// Returns a clause about a fraction sign, such as ½, that starts the text, or no words.
std::string_view FractionSignMistake(std::string_view text);

// Replaces each no-break or thin space, which typesetting puts before a unit, by a plain space.
std::string WithPlainSpaces(std::string_view text);

// Returns words to end a message about a number, such as "; it has an inch mark", or no words.
std::string MistakeInNumber(std::string_view text);

// Checks an option that takes a bare number. Returns a message, which is empty if it passes.
std::string CheckNumberSpelling(const std::string& text);

}  // namespace mechc

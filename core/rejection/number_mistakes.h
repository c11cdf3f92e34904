#pragma once

#include <string>
#include <string_view>

// Names the usual mistakes of people in a number that a parser has refused.
namespace mechc {

// The mistake that starts this text, which follows a digit: a decimal comma, or the mark for inches
// or feet. The words are a clause such as "it has an inch mark", or empty if there is no mistake.
std::string_view MistakeAfterDigit(std::string_view text);

// A clause about the sign for a fraction, such as ½, that starts this text. It is empty if none
// does.
std::string_view FractionSignMistake(std::string_view text);

// The text with a plain space for each no-break or thin one, which typesetting puts before a unit.
std::string WithPlainSpaces(std::string_view text);

// Words to end a message about a number, such as "; it has an inch mark". They may be empty.
std::string MistakeInNumber(std::string_view text);

// The check for an option that takes a bare number. It gives a message, or nothing if it passes.
std::string CheckNumberSpelling(const std::string& text);

}  // namespace mechc

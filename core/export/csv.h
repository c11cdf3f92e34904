#pragma once

#include <string>

#include <absl/strings/str_replace.h>

// The cells of a CSV file, following RFC 4180.
namespace mechc {

// Returns a cell that a spreadsheet reads as this text. It would run text that starts like a
// formula, so an apostrophe goes before that.
inline std::string CsvText(std::string text) {
  const size_t first = text.find_first_not_of(" \n");
  if (first != std::string::npos && text.find_first_of("=+-@\t\r") == first)
    text.insert(text.begin(), '\'');
  if (text.find_first_of(",;\"\t\r\n") == std::string::npos) return text;
  return '"' + absl::StrReplaceAll(text, {{"\"", "\"\""}}) + '"';
}

}  // namespace mechc

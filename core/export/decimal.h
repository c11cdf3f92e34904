#pragma once

#include <string>

#include <fmt/format.h>

// Numbers as text, for files and drawings.
namespace mechc {

// Rounds to at most `places` decimals, and writes no exponent and no trailing zeros.
inline std::string Decimal(double value, int places) {
  std::string text = fmt::format("{:#.{}f}", value, places);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text == "-0" ? "0" : text;
}

}  // namespace mechc

#include "core/section/standard/designation.h"

#include <algorithm>
#include <charconv>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include "core/rejection/names.h"
#include "core/rejection/number_mistakes.h"
#include "core/units/units.h"

namespace mechc {
namespace {

constexpr std::string_view kPadding = " \t\n\v\f\r-_";
constexpr std::string_view kNumerals = "0123456789.";

// Returns the name in capitals, with ASCII in place of the signs that printed tables use.
std::string InAscii(std::string_view name) {
  return absl::StrReplaceAll(absl::AsciiStrToUpper(WithPlainSpaces(name)), {{"×", "X"},
                                                                            {"*", "X"},
                                                                            {",", "."},
                                                                            {"½", " 1/2"},
                                                                            {"¼", " 1/4"},
                                                                            {"¾", " 3/4"},
                                                                            {"⅛", " 1/8"},
                                                                            {"⅜", " 3/8"},
                                                                            {"⅝", " 5/8"},
                                                                            {"⅞", " 7/8"}});
}

std::optional<double> TakeDecimal(std::string_view& text) {
  while (!text.empty() && absl::ascii_isspace(text.front())) text.remove_prefix(1);
  const std::string_view digits = text.substr(0, text.find_first_not_of(kNumerals));
  double number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (error != std::errc()) return std::nullopt;
  text.remove_prefix(static_cast<size_t>(end - digits.data()));
  return number;
}

std::optional<double> ReadSize(std::string_view text) {
  std::optional<double> size;
  if (const std::optional<units::Fraction> fraction = units::TakeFraction(text, TakeDecimal)) {
    if (fraction->denominator == 0) return std::nullopt;
    size = fraction->whole.value_or(0) + fraction->numerator / fraction->denominator;
  } else {
    size = TakeDecimal(text);
  }
  return std::ranges::all_of(text, absl::ascii_isspace) ? size : std::nullopt;
}

// Replaces the short forms and other names that the trade uses by those of the tables.
void Standardize(Designation& designation) {
  auto& [letters, sizes] = designation;
  if (letters == "UNP") letters = "UPN";
  if ((letters == "SHS" || letters == "L") && sizes.size() == 2) {
    sizes = {sizes[0], sizes[0], sizes[1]};
  }
  if (letters == "RHS" && sizes.size() == 3 && sizes[0] == sizes[1]) letters = "SHS";
}

}  // namespace

std::optional<Designation> ReadDesignation(std::string_view name) {
  if (Excerpt(name).size() < name.size()) return std::nullopt;
  const std::string text = InAscii(name);
  const size_t start = std::min(text.find_first_of(kNumerals), text.size());
  const size_t end = start == text.size() ? start : text.find_last_of(kNumerals) + 1;

  Designation designation;
  for (const char c : text.substr(0, start) + text.substr(end)) {
    if (absl::ascii_isalpha(c)) {
      designation.letters += c;
    } else if (kPadding.find(c) == std::string_view::npos) {
      return std::nullopt;
    }
  }
  if (start == end) return designation;
  const std::vector<std::string> sizes = absl::StrSplit(text.substr(start, end - start), 'X');
  for (const std::string& written : sizes) {
    const std::optional<double> size = ReadSize(written);
    if (!size) return std::nullopt;
    designation.sizes.push_back(*size);
  }
  Standardize(designation);
  return designation;
}

}  // namespace mechc

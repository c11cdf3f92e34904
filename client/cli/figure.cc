#include "client/cli/figure.h"

#include <cstdlib>
#include <vector>

#include <fmt/format.h>

namespace mechc::cli {

double Rounded(double value, int digits) {
  return std::strtod(fmt::format("{:.{}g}", value, digits).c_str(), nullptr);
}

std::string Figure(double value, int most_decimals) {
  std::string text = fmt::format("{:.{}f}", value, most_decimals);
  if (most_decimals > 0) text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text == "-0" ? "0" : text;
}

std::string Significant(double value, int digits) {
  constexpr int kMostDecimals = 8;
  return Figure(Rounded(value, digits), kMostDecimals);
}

std::string Figures(std::initializer_list<double> values, std::string_view unit,
                    std::string_view separator) {
  std::vector<std::string> figures;
  for (const double value : values) figures.push_back(Figure(value));
  return fmt::format("{} {}", fmt::join(figures, separator), unit);
}

std::string Counted(int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string ProfileTitle(const std::string& name, const std::string& family) {
  return family.empty() ? name : fmt::format("{} ({})", name, family);
}

}  // namespace mechc::cli

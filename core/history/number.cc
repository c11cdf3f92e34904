#include "core/history/number.h"

#include <fmt/format.h>

namespace mechc::part {
namespace {

std::string AsFactor(const std::string& formula) {
  return formula.find_first_of("+-") == std::string::npos ? formula : "(" + formula + ")";
}

}  // namespace

Number Number::Constant(double value) { return {value, fmt::to_string(value)}; }

Number Number::Times(double factor) const {
  if (factor == 1) return *this;
  return {value * factor, fmt::format("{} * {}", AsFactor(formula), factor)};
}

Number Number::Halved() const { return {value / 2, AsFactor(formula) + " / 2"}; }

std::string Number::Spelt(std::span<const std::string> names) const {
  std::string text;
  size_t done = 0;
  for (size_t open = 0; (open = formula.find('{', done)) != std::string::npos;) {
    text +=
        formula.substr(done, open - done) + names[std::strtoul(&formula[open + 1], nullptr, 10)];
    done = formula.find('}', open) + 1;
  }
  return text + formula.substr(done);
}

}  // namespace mechc::part

#include "tests/acceptance/suite/bounds.h"

#include <algorithm>
#include <cmath>

namespace mechc::acceptance {

double UnitOf(double expected) {
  return std::pow(10, std::floor(std::log10(std::abs(expected))) - (kSignificantFigures - 1));
}

double BoundFor(std::string_view key, double expected) {
  const bool is_regime_b = std::ranges::count(kRegimeBKeys, key) > 0;
  const double regime_a = key.ends_with("_MM2") ? kAreaBoundMm2 : kLengthBoundMm;
  return std::min(is_regime_b ? kRegimeBUnits * UnitOf(expected) : regime_a,
                  kRelativeCap * std::abs(expected));
}

}  // namespace mechc::acceptance

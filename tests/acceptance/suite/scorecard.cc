#include "tests/acceptance/suite/scorecard.h"

#include <cmath>

#include <fmt/format.h>

#include "tests/acceptance/suite/bounds.h"

namespace mechc::acceptance {

testing::AssertionResult Scorecard::Compare(const std::string& case_name, const std::string& key,
                                            double actual, double expected) {
  const double error = std::isnan(actual) ? INFINITY : std::abs(actual - expected);
  const double bound = BoundFor(key, expected);
  const double share = error == 0 ? 0 : error / bound;
  if (Worst& worst = worst_[key]; share > worst.share) worst = {share, error, bound, case_name};
  if (error <= bound) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << fmt::format("{} is {:.9g} but the oracle has {}: off by {:.2g}, with a bound of {:.2g}",
                        key, actual, expected, error, bound);
}

void Scorecard::Print() const {
  if (worst_.empty()) return;
  fmt::print("\n{:26}{:>12}{:>10}{:>10}  {}\n", "key", "worst error", "bound", "share", "case");
  for (const auto& [key, worst] : worst_) {
    fmt::print("{:26}{:12.1e}{:10.1e}{:9.1f}%  {}\n", key, worst.error, worst.bound,
               100 * worst.share, worst.case_name);
  }
}

}  // namespace mechc::acceptance

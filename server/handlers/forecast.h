// Foretells the sum of a figure over all of a batch's sections, such as their time or their bytes,
// from a sample that is spread over the batch.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace mechc::server {

class Forecast {
 public:
  explicit Forecast(size_t count) : count_(static_cast<double>(count)) {}

  void Add(double figure) {
    ++seen_;
    sum_ += figure;
    sum_of_squares_ += figure * figure;
  }

  // These may be asked once a figure has been added.
  double Total() const { return sum_ + Rest(); }
  double Rest() const { return (count_ - seen_) * Mean(); }

  // Returns what the figures still to come will almost surely exceed, so that a batch that would
  // fit is not refused. It allows for chance in the sample and in the rest, and for rare sections
  // that cost nothing, which the sample may have missed or the rest may end with.
  double LeastRest() const {
    constexpr double kStandardErrors = 4;
    constexpr double kMostMissed = 6;
    const double rest = count_ - seen_;
    if (rest <= kMostMissed) return 0;
    const double variance = std::max(0.0, sum_of_squares_ / seen_ - Mean() * Mean());
    const double least_mean = Mean() * (1 - kMostMissed / seen_) -
                              kStandardErrors * std::sqrt(variance / seen_ + variance / rest);
    return (rest - kMostMissed) * std::max(0.0, least_mean);
  }
  double LeastTotal() const { return sum_ + LeastRest(); }

 private:
  double Mean() const { return sum_ / seen_; }

  double count_;
  double seen_ = 0;
  double sum_ = 0;
  double sum_of_squares_ = 0;
};

}  // namespace mechc::server
